"""The window needs PySide6, and a process can run only one of Python's Qt bindings."""

import builtins
import sys
from contextlib import suppress
from importlib import import_module

_OTHER_BINDINGS = ("PyQt6", "PyQt5", "PySide2")


def offer_to_ipython() -> None:
    """`%gui qt` takes a binding that is already loaded, and else PyQt6. It ignores QT_API."""
    if hasattr(builtins, "__IPYTHON__") and not _other_binding():
        with suppress(ImportError):  # the methods work without Qt
            import_module("PySide6.QtCore")


def require_pyside() -> None:
    """Another binding does no harm if nothing has started to use it, and PySide6 still loads."""
    if not (other := _other_binding()):
        return
    advice = (
        f"This session has loaded {other}, and the playground's window needs PySide6. "
        "Restart Python or the notebook's kernel, and run `import PySide6.QtCore` first: "
        "before `%gui qt`, `%matplotlib qt` or `import pyqtgraph`."
    )
    # Two bindings may share one Qt, and then each sees the other's application.
    application = sys.modules[f"{other}.QtCore"].QCoreApplication.instance()
    has_application = application and "PySide6.QtWidgets" not in sys.modules
    has_pyqtgraph = getattr(sys.modules.get("pyqtgraph.Qt"), "QT_LIB", "") == other
    if has_application or has_pyqtgraph:
        raise RuntimeError(advice)
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise RuntimeError(advice) from error


def _other_binding() -> str:
    return next((name for name in _OTHER_BINDINGS if f"{name}.QtCore" in sys.modules), "")
