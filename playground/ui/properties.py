"""PySide's constructors take any Qt property, but its type stubs know only a class's own."""

from typing import TypeVar

from PySide6.QtCore import QObject

T = TypeVar("T", bound=QObject)


def configured(target: T, **properties: object) -> T:
    for name, value in properties.items():
        if not target.setProperty(name, value):
            raise AttributeError(f"{type(target).__name__} cannot set {name}")
    return target
