"""The generators and the real examples, as a sheet of thumbnails."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from playground.engine.viewport import Viewport
from playground.learning.parameters import Number
from playground.scene.edits import generated
from playground.scene.examples import EXAMPLES
from playground.scene.generators import GENERATORS, Recipe
from playground.scene.points import MAX_POINTS, Points
from playground.scene.view import View
from playground.ui.canvas.symbols import Symbol
from playground.ui.files.documents import Documents
from playground.ui.look import Look
from playground.ui.panels.number_control import NumberControl
from playground.ui.panels.widgets import button, column, label, row
from playground.ui.properties import configured
from playground.ui.workbench import Workbench

THUMBNAIL = QSize(92, 58)
_SIZE = Number("Points", "How many points to generate.", 10, MAX_POINTS, log=True)
_NOISE = Number("Noise", "A multiple of this data set's usual scatter.", 0, 4)
_SHORT_TITLES = {"gaussians": "Overlapping", "three-in-a-row": "Three in a row"}


class DataPopup(QWidget):
    def __init__(self, bench: Workbench, documents: Documents, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAccessibleName("Data sets")
        self._bench, self._editor, self._documents = bench, bench.editor, documents
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setProperty("role", "popup")
        self._recipe = Recipe()
        self._tiles: dict[QToolButton, Points] = {}
        self.generators: dict[str, QToolButton] = {}
        grid = configured(QGridLayout(), spacing=2)
        for place, (name, generator) in enumerate(GENERATORS.items()):
            title = _SHORT_TITLES.get(name, generator.title)
            tile = self._tile(title, generator.title, Recipe(name, 160).points())
            tile.clicked.connect(partial(self._generate_once, generator=name))
            grid.addWidget(tile, *divmod(place, 3))
            self.generators[name] = tile
        examples = row(spacing=2)
        for name, example in EXAMPLES.items():
            data = example.dataset()
            tile = self._tile(example.title, example.credit, Points.of(data.xy, data.classes))
            tile.clicked.connect(partial(self._open_example, name))
            examples.addWidget(tile)
        examples.addStretch()
        self.size_control, self.noise_control = NumberControl(_SIZE), NumberControl(_NOISE)
        self.size_control.moved.connect(
            lambda n: self._generate(size=int(min(max(n, 2), MAX_POINTS)))
        )
        self.noise_control.moved.connect(lambda it: self._generate(noise=min(max(it, 0), 100)))
        for control in (self.size_control, self.noise_control):
            control.finished.connect(self._editor.commit)
            control.refused.connect(self._editor.complain)
        self._reseed = button("Draw Again", lambda: self._generate_once(seed=self._recipe.seed + 1))
        controls = row(self.size_control, self.noise_control, spacing=14)
        heading = row(label("GENERATED", "heading"), None, self._reseed)
        self.setLayout(
            column(heading, grid, controls, label("REAL", "heading"), examples, margin=12)
        )

    def showEvent(self, event: QShowEvent) -> None:
        for tile, points in self._tiles.items():
            tile.setIcon(_thumbnail(points, self._bench.look))
        self._follow()

    def _tile(self, title: str, help: str, points: Points) -> QToolButton:
        tile = configured(
            QToolButton(), text=title, toolTip=help, iconSize=THUMBNAIL, checkable=True
        )
        tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tile.setFixedWidth(126)
        self._tiles[tile] = points
        return tile

    def _follow(self) -> None:
        recipe = self._editor.scene.recipe
        self._recipe = recipe or self._recipe
        for tile in self._tiles:
            tile.setChecked(recipe is not None and tile is self.generators[recipe.generator])
        for control in (self.size_control, self.noise_control, self._reseed):
            control.setEnabled(recipe is not None)  # they would replace the user's own points
        self.size_control.show_value(self._recipe.size)
        self.noise_control.show_value(self._recipe.noise)

    def _generate(self, **changes: object) -> None:
        recipe = replace(self._recipe, **changes)  # type: ignore[arg-type]
        self._editor.preview("Generate Points", generated(self._editor.scene, recipe))
        self._follow()

    def _generate_once(self, checked: bool = False, **changes: object) -> None:
        self._generate(**changes)
        self._editor.commit()

    def _open_example(self, name: str, checked: bool = False) -> None:
        self.hide()
        self._documents.open_example(name)


def _thumbnail(points: Points, look: Look) -> QIcon:
    pixmap = QPixmap(THUMBNAIL * 2)
    pixmap.fill(look.theme.paper)
    view = View.around(points.xy)
    pixels = Viewport.of(view, pixmap.width(), pixmap.height()).to_pixels(points.xy)
    with QPainter(pixmap) as painter:
        for place in set(points.classes.tolist()):
            Symbol(place, 2.6, look).stamp_at(painter, pixels[points.classes == place], 1)
    return QIcon(pixmap)
