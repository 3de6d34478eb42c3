"""Real data sets that ship with the program."""

from dataclasses import dataclass

from playground.scene.locations import RESOURCES
from playground.scene.reading.columns import choose_columns
from playground.scene.reading.dataset import Dataset, read_dataset
from playground.scene.reading.files import read_table


@dataclass(frozen=True)
class Example:
    title: str
    credit: str
    file: str
    x: str
    y: str

    def dataset(self) -> Dataset:
        table = read_table(RESOURCES / "examples" / self.file)
        return read_dataset(table, choose_columns(table, self.x, self.y, "species"))


EXAMPLES = {
    "iris": Example(
        "Fisher's iris",
        "R. A. Fisher (1936), measured by E. Anderson; from scikit-learn",
        "iris.csv",
        "petal length (cm)",
        "petal width (cm)",
    ),
    "penguins": Example(
        "Palmer penguins",
        "K. Gorman and Palmer Station LTER; A. Horst, A. Hill and K. Gorman (2020), CC0",
        "penguins.csv",
        "bill length (mm)",
        "bill depth (mm)",
    ),
}
