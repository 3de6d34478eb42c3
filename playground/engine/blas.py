"""Keeping BLAS to one thread. More only slow down matrices this small, and take the GUI's core."""

import ctypes
import os
import sys

_ACCELERATE = "/System/Library/Frameworks/Accelerate.framework/Accelerate"
_SINGLE_THREADED = 1


def limit_before_loading() -> None:
    """OpenBLAS and Apple's Accelerate read these as NumPy loads them."""
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(name, "1")


def limit_this_thread() -> None:
    """threadpoolctl cannot reach Accelerate. From macOS 15, each thread can limit its own calls."""
    if sys.platform == "darwin":
        set_threading = getattr(ctypes.CDLL(_ACCELERATE), "BLASSetThreading", None)
        if set_threading:
            set_threading(_SINGLE_THREADED)
