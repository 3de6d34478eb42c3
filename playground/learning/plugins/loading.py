"""Runs a plugin file, and finds the classifiers and kernels that it defines."""

import inspect
import math
import re
import sys
from collections.abc import Callable
from dataclasses import Field, dataclass, fields, replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from playground.learning.external import External
from playground.learning.method import Method
from playground.learning.parameters import Number, Parameter, Switch, Whole
from playground.learning.plugins import registry
from playground.learning.plugins.guard import Call, Guard
from playground.learning.plugins.methods import stand_in
from playground.learning.svm.kernels import Kernel, PluginKernel

MODULE_NAME = "playground_plugin"
KERNEL_PARAMETERS = ("gamma", "degree", "coef0")


class Plugin:
    """Only the command line makes one, so a file that is opened can never run code."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.guard = Guard(self.path)
        if str(self.path.parent) not in sys.path:  # it may import its neighbours, as a script can
            sys.path.append(str(self.path.parent))
        self.version = self.version_on_disk
        self.loading = Call(self._run_file, self.path)

    @property
    def version_on_disk(self) -> tuple[int, ...] | None:
        """None while there is no file, as when an editor saves by renaming another."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def start_reloading(self) -> None:
        self.loading.stop()
        self.guard.forget_problem()
        self.version = self.version_on_disk
        self.loading = Call(self._run_file, self.path)

    def finish_loading(self) -> list[str]:
        """Wait, offer what the file defines, and name it. After an error the last offer stands."""
        kinds, kernels = self.guard.result_of(self.loading)
        registry.offer(kinds, kernels)
        return [it.name for it in (*kinds, *kernels)]

    def unload(self) -> None:
        self.loading.stop()
        registry.offer()

    def _run_file(self) -> tuple[list[type[Method]], list[PluginKernel]]:
        module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
        module.__file__ = str(self.path)
        # Not imported, as Python's cache misses a second save within the same second.
        exec(compile(self.path.read_bytes(), str(self.path), "exec"), vars(module))
        kinds, kernels = [], []
        for name, value in list(vars(module).items()):
            if name.startswith("_") or getattr(value, "__module__", None) != MODULE_NAME:
                continue
            if kind := _as_method(name, value, self.guard):
                kinds.append(kind)
            elif kernel := _as_kernel(name, value, self.guard):
                kernels.append(kernel)
        if not kinds and not kernels:
            raise TypeError("it has no class with fit and predict, no Method and no kernel")
        return kinds, kernels


def _as_method(python_name: str, kind: Any, guard: Guard) -> type[Method] | None:
    if not inspect.isclass(kind) or inspect.isabstract(kind):
        return None
    if issubclass(kind, Method):
        if any(isinstance(it, Field) for it in vars(kind).values()):  # it lacks its decorator
            kind = dataclass(frozen=True)(kind)
        defaults = {it.name: it.default for it in fields(kind)}
        # `applies` is code, which the window would call with no guard.
        declared = {
            name: (defaults[name], replace(declaration, applies=lambda method: True))
            for name, declaration in kind.parameters().items()
        }
        build: Callable[..., Method] = kind
    elif hasattr(kind, "fit") and hasattr(kind, "predict"):
        declared = {
            name: (argument.default, declaration)
            for name, argument in inspect.signature(kind).parameters.items()
            if (declaration := _declaration_for(name, argument.default))
        }
        build = partial(_external, kind, declared.keys() - Method.parameters().keys())
    else:
        return None
    own = {key: it for key, it in vars(kind).items() if isinstance(it, str)}
    name = registry.free_method_name(_hyphenated(own.get("name", python_name)))
    title = f"{own.get('title', python_name)} ({guard.path.name})"
    docstring = own.get("__doc__", "").strip().partition("\n")[0]
    is_signature = docstring.startswith(f"{kind.__name__}(")  # a dataclass's default docstring
    summary = own.get("summary") or ("" if is_signature else docstring) or "Your own classifier."
    return stand_in(guard, build, declared, name=name, title=title, summary=summary)


def _external(kind: type, arguments: set[str], /, **values: Any) -> Method:
    estimator = kind(**{name: values[name] for name in arguments & values.keys()})
    return External(estimator, standardise=values["standardise"])


def _declaration_for(name: str, default: object) -> Parameter | None:
    """A control for an argument of a constructor, with a range around its default."""
    help = f"The argument {name} of your class."
    if isinstance(default, bool):
        return Switch(name, help)
    if isinstance(default, int):
        return Whole(name, help, min(default, 1), max(3 * default, 20))
    if not isinstance(default, float) or not math.isfinite(default):
        return None
    if default > 0:
        return Number(name, help, default / 1000, default * 1000, log=True, zero=True)
    return Number(name, help, 2 * default, max(-2 * default, 1))


def _as_kernel(python_name: str, value: Any, guard: Guard) -> PluginKernel | None:
    if inspect.isclass(value) and issubclass(value, Kernel) and not inspect.isabstract(value):
        arguments = inspect.signature(value).parameters
        python_name = vars(value).get("name", python_name)

        def function(first: Any, second: Any, **values: Any) -> Any:
            return value(**values)(first, second)

    elif inspect.isfunction(value):
        function, arguments = value, inspect.signature(value).parameters
        required = [name for name, it in arguments.items() if it.default is it.empty]
        if len(set(required) - set(KERNEL_PARAMETERS)) != 2:
            return None
    else:
        return None
    name = registry.free_kernel_name(_hyphenated(python_name))
    uses = tuple(it for it in KERNEL_PARAMETERS if it in arguments)
    return PluginKernel(name, guard.path.name, partial(guard, function), uses)


def _hyphenated(name: str) -> str:
    """NearestMean and nearest_mean become nearest-mean."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[_\s]+", "-", name).lower()
