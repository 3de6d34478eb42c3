"""Choosing among a fit's key figures by name, as a lesson's step does."""

import re
from collections.abc import Collection, Sequence
from html import unescape

from playground.engine.explainers.explainer import KeyFigure


def chosen_figures(figures: Sequence[KeyFigure], words: Collection[str] | None) -> list[KeyFigure]:
    """Those with any of `words` in their name, or all for None. An indented row follows its own."""
    chosen, is_chosen = [], words is None
    for name, value in figures:
        if words is not None and not _is_indented(name):
            is_chosen = is_named(name, words)
        if is_chosen:
            chosen.append((name, value))
    return chosen


def is_named(name: str, words: Collection[str]) -> bool:
    return any(it.strip().lower() in _plain(name).lower() for it in words if it.strip())


def figure_names(figures: Sequence[KeyFigure]) -> list[str]:
    """Without their symbols, which depend on the notation."""
    names = (_plain(name) for name, _ in figures if not _is_indented(name))
    return [" ".join(re.findall(r"\b[A-Za-z][A-Za-z-]+\b", name)) or name for name in names]


def _is_indented(name: str) -> bool:
    return unescape(name)[:1].isspace()


def _plain(name: str) -> str:
    return " ".join(unescape(re.sub("<[^>]*>", "", name)).split())
