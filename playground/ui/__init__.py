"""The window. This is the only package that knows Qt."""

import PySide6  # noqa: F401  # first, or pyqtgraph would prefer an installed PyQt
