"""The window. This is the only package that knows Qt."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # or it would prefer an installed PyQt
