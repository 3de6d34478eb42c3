"""Users' text as LaTeX mathematics that pdflatex compiles with no package but amsmath."""

import unicodedata
from itertools import groupby

_IN_TEXT = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",  # the roman font has no straight quotation mark
    "−": "-",
}
_KNOWN_TO_PDFLATEX = "ßæÆœŒøØłŁı¡¿£€¥§©®°–—‘’“”…"
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENT_COMMANDS = dict(zip(_ACCENTS, "`'^~=u.\"rHvc", strict=True))

_GREEK = {
    letter: "\\" + unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
COMMANDS = (
    _GREEK
    | {letter: "\\" + _GREEK[letter.lower()][1:].title() for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"}
    # LaTeX has no command for a Greek letter that looks like a Latin one.
    | {
        greek: rf"\mathrm{{{latin}}}"
        for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)
    }
    | {"ς": r"\varsigma", "µ": r"\mu", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx"}
    | {"±": r"\pm", "×": r"\times", "÷": r"\div", "·": r"\cdot", "∞": r"\infty", "¬": r"\neg"}
    | {"→": r"\rightarrow", "←": r"\leftarrow", "↑": r"\uparrow", "↓": r"\downarrow"}
    | {"∑": r"\sum", "∏": r"\prod", "∂": r"\partial", "∇": r"\nabla", "∈": r"\in", "‖": r"\|"}
    | {"⇒": r"\Rightarrow", "∝": r"\propto", "†": r"\dagger", "⋯": r"\cdots", "⋮": r"\vdots"}
)
_SCRIPT_MARKS = {"<sub>": "_", "<super>": "^"}


def latex_text(text: str) -> str:
    """C₁ becomes \\text{C}_{1}. A character that the fonts lack shows as its code, [U+597D]."""
    result = ""
    for mode, run in groupby(unicodedata.normalize("NFC", text), _mode):
        characters = "".join(run)
        if mode == "text":
            result += rf"\text{{{''.join(map(_in_text, characters))}}}"
        elif mode == "mathematics":
            result += "".join(f"{{{COMMANDS[it]}}}" for it in characters)
        else:
            script = unicodedata.normalize("NFKC", characters)
            script = script if script.isascii() and script.isdigit() else latex_text(script)
            result = f"{{{result}}}" if "_{" in result or "^{" in result else result or "{}"
            result += f"{mode}{{{script}}}"
    return result


def _mode(character: str) -> str:
    if character in COMMANDS:
        return "mathematics"
    return _SCRIPT_MARKS.get(unicodedata.decomposition(character).partition(" ")[0], "text")


def _in_text(character: str) -> str:
    if character in _IN_TEXT:
        return _IN_TEXT[character]
    if character.isspace():
        return " "
    if " " < character <= "~" or character in _KNOWN_TO_PDFLATEX:
        return character
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return rf"\{_ACCENT_COMMANDS[accents[0]]}{{{letter}}}"
    return f"[U+{ord(character):04X}]"
