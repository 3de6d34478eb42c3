import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PUBLIC_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture
def public_data():
    """Published data sets, whose licences keep them out of the repository."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data files are absent")
    return PUBLIC_DATA
