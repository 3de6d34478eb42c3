"""The command line's grammar."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from playground.cli.method_options import add_method_options, given_parameters
from playground.cli.plugin_option import load_plugin
from playground.scene.import_options import DataFile, ImportOptions
from playground.scene.points import SceneError

_DESCRIPTIONS = {
    "window": "Open the window, on a scene, a lesson or a data file.",
    "fit": "Fit a method and print the result.",
    "predict": "Fit a method to FILE, and print NEW's rows with their predicted classes.",
    "tune": "Search for the best parameters by cross-validation.",
    "render": "Draw a picture as PNG, SVG or PDF, or a lesson as PDF. Needs no display.",
    "lessons": "List the built-in lessons.",
    "mark": "Mark a folder of answer files, and print a row for each.",
}
_USAGES = {"lessons": None, "mark": None, "predict": "%(prog)s FILE NEW [OPTIONS] [-o OUT.csv]"}
_NEGATIVE = re.compile(r"-\.?\d")


class _ArgumentParser(argparse.ArgumentParser):
    """Before Python 3.14, argparse takes values such as -1e-3 and -1=5 for unknown options.

    So they pass through it with a space in front, which no option has.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        spaced = [f" {word}" if _NEGATIVE.match(word) else word for word in args]
        options, unknown = super().parse_known_args(spaced, namespace)
        for name, value in vars(options).items():
            setattr(options, name, _without_space(value))
        return options, _without_space(unknown)

    def error(self, message: str) -> NoReturn:
        as_typed = message.replace("' -", "'-")
        raise SceneError(f"{as_typed}. See '{self.prog} --help'.")


def _without_space(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_space(it) for it in value]
    if isinstance(value, str | Path) and _NEGATIVE.match(word := str(value).removeprefix(" ")):
        return type(value)(word)
    return value


def parse(words: Sequence[str]) -> tuple[str, argparse.Namespace]:
    named = bool(words) and words[0] in _DESCRIPTIONS and words[0] != "window"
    command = words[0] if named else "window"
    others = "".join(
        f"  playground {it:8} {text}\n" for it, text in list(_DESCRIPTIONS.items())[1:]
    )
    parser = _ArgumentParser(
        prog=f"playground {command}" if named else "playground",
        usage=_USAGES.get(command, "%(prog)s [FILE] [OPTIONS]"),
        description=_DESCRIPTIONS[command],
        epilog=None if named else f"other commands:\n{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    plugin = None
    if command != "lessons":
        first_pass = _ArgumentParser(prog=parser.prog, add_help=False)
        plugin = load_plugin(first_pass, words[named:], for_window=command == "window")
    if command == "mark":
        _add_marking_options(parser)
    elif command != "lessons":
        _add_own_options(parser, command)
        _add_shared_options(parser)
    options = parser.parse_args(words[named:])
    options.plugin = plugin
    return command, options


def import_options(options: argparse.Namespace) -> ImportOptions:
    return ImportOptions(
        x=options.x,
        y=options.y,
        label=options.label,
        label_file=options.labels and DataFile.at(options.labels),
        decimal=options.decimal,
        encoding=options.encoding,
        transposed=options.transpose,
        exact_labels=options.exact_labels,
        sample=options.sample,
        positive=options.positive,
        method=options.method,
        parameters=given_parameters(options),
    )


def companion_options(options: argparse.Namespace) -> ImportOptions:
    """For test points, or points to predict."""
    labels = options.test_labels and DataFile.at(options.test_labels)
    return replace(import_options(options), label_file=labels)


def _add_marking_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("lesson", type=Path, metavar="LESSON", help="your lesson's file, or a built-in one's name")
    add("folder", type=Path, metavar="FOLDER", help="the answer files; folders within count too")
    add("-o", "--output", type=Path, metavar="OUT.csv", help="default: print the rows")
    add("--plugin", type=Path, metavar="MINE.py", help="your own code, if the lesson uses it")


def _add_own_options(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    optional = command in ("window", "render")
    add(
        "file",
        type=Path,
        nargs="?" if optional else None,
        metavar="FILE",
        help="a scene or data file",
    )
    if command == "predict":
        add("new", type=Path, metavar="NEW", help="points to classify, with the same columns")
        add("-o", "--output", type=Path, metavar="OUT.csv", help="default: print the rows")
        parser.set_defaults(test=None, test_labels=None)
        return
    add("--test", type=Path, metavar="FILE", help="test points, with the same columns")
    add("--test-labels", type=Path, metavar="FILE", help="their labels, if in a file of their own")
    if optional:
        add("--lesson", metavar="NAME", help="a built-in lesson")
    else:
        add("--json", action="store_true", help="print JSON")
    if command == "window":
        add("--present", action="store_true", help="start in presenter mode")
    elif command == "fit":
        add("--save", type=Path, metavar="SCENE", help="save the scene")
    elif command == "tune":
        add(
            "--over",
            nargs="+",
            metavar="NAME",
            help="the parameters to search (default: by method)",
        )
    else:
        add("-o", "--output", type=Path, required=True, metavar="OUT", help=".png, .svg or .pdf")
        add("--size", type=_size, metavar="WxH", help="pixels, or as 12x8cm (default: 1600x1000)")
        add("--font-size", type=_font_size, metavar="PT", help="of the ticks and the legend")
        add("--view", metavar="NAME", help="a deeper view, such as working, beside the plot")
        add("--alone", action="store_true", help="the view without the plot")
        add("--paper", choices=("slides", "a4"), help="for a lesson (default: slides)")
        add("--answers", choices=("none", "results", "solutions"), help="for a lesson")
        add("--notation", choices=("bishop", "alpaydin"), help="default: a lesson's, or bishop")
        add(
            "--theme",
            choices=("light", "dark", "print"),
            default="light",
            help="print is black and white, with hatched regions",
        )
        add("--grid-lines", action="store_true", help="draw a dotted line at each tick")


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("data (COL is a column's name, or its number from 1)")
    for name in ("x", "y", "label"):
        data.add_argument(f"--{name}", metavar="COL")
    add = data.add_argument
    add("--labels", type=Path, metavar="FILE", help="a second file, with a label for each row")
    add("--positive", metavar="NAME", help="the class with target +1, against all the others")
    add("--exact-labels", action="store_true", help="take labels as written: Red is not red")
    add("--decimal", choices=(".", ","), metavar=". | ,", help="the decimal mark")
    add("--encoding", metavar="NAME", help="the code page of text that is not Unicode")
    add("--transpose", action=argparse.BooleanOptionalAction, help="each column is one point")
    add("--sample", action="store_true", help="thin too many points at random")
    add_method_options(parser)


class Size(NamedTuple):
    width: float
    height: float
    is_in_cm: bool = False


def _size(text: str) -> Size:
    side = r"(\d{1,3}(?:[.,]\d+)?) *"
    if match := re.fullmatch(f"{side}(?:cm)? *[x×] *{side}cm", text.lower()):
        width, height = (float(it.replace(",", ".")) for it in match.groups())
        return Size(width, height, is_in_cm=True)
    match = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not match or not all(200 <= int(side) <= 8192 for side in match.groups()):
        raise argparse.ArgumentTypeError(
            "give WIDTHxHEIGHT, each from 200 to 8192 pixels, or in centimetres as 12x8cm"
        )
    return Size(int(match[1]), int(match[2]))


def _font_size(text: str) -> float:
    match = re.fullmatch(r"(\d{1,2}(?:[.,]\d+)?) *(?:pt)?", text.lower())
    if not match or not 4 <= (points := float(match[1].replace(",", "."))) <= 72:
        raise argparse.ArgumentTypeError("give a number of points from 4 to 72")
    return points
