import pytest

from playground.scene.reading.columns import choose_columns
from playground.scene.reading.dataset import read_dataset
from playground.scene.reading.files import table_from_bytes, table_from_text


@pytest.fixture(scope="session")
def read():
    """From text or bytes to a data set, as opening a file does."""

    def read(content, sample=False, **columns):
        table = (table_from_text if isinstance(content, str) else table_from_bytes)(content)
        return read_dataset(table, choose_columns(table, **columns), sample)

    return read


@pytest.fixture(scope="session")
def rows():
    return lambda data: [
        (x, y, data.class_names[place])
        for (x, y), place in zip(data.xy.tolist(), data.classes, strict=True)
    ]
