"""Help › Manual: the pages under docs/, which ship with the program."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt
from markdown_it.token import Token
from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from playground.scene.locations import MANUAL, README, RESOURCES
from playground.ui.context import WindowContext
from playground.ui.icons import IconButton
from playground.ui.properties import configured
from playground.ui.screen import keep_on_screen
from playground.ui.widgets import column, label, row

START_SIZE = QSize(1000, 760)
CONTENTS_WIDTH = 230
PICTURE_WIDTH = 690
HTML = QTextDocument.ResourceType.HtmlResource


@dataclass(frozen=True)
class ManualPage:
    url: QUrl
    title: str
    markdown: str

    @classmethod
    def at(cls, path: Path) -> "ManualPage":
        markdown = path.read_text(encoding="utf-8")
        return cls(QUrl.fromLocalFile(path), markdown.partition("\n")[0].lstrip("# "), markdown)


def pages() -> list[ManualPage]:
    """In the order of the README's table. Any that it leaves out come last."""
    listed = re.findall(r"^\| \[.*?\]\(docs/(.*?\.md)\)", README.read_text(encoding="utf-8"), re.M)
    names = dict.fromkeys(listed + sorted(path.name for path in MANUAL.glob("*.md")))
    return [ManualPage.at(MANUAL / name) for name in names]


def as_html(markdown: str) -> str:
    """Qt reads Markdown too, but would take no style sheet and give the headings no anchors."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(following))
        elif token.type in ("th_open", "td_open") and (style := token.attrs.pop("style", "")):
            # Qt draws no border round a cell that has a style of its own.
            token.attrSet("align", str(style).removeprefix("text-align:"))
        elif token.type == "fence":
            token.content = token.content.rstrip()
        elif following.children and following.children[0].type == "image":
            token.attrSet("class", "picture")
    return parser.renderer.render(tokens, parser.options, {})


def _anchor(heading: Token) -> str:
    """As GitHub names it, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.content.lower()).replace(" ", "-")


class ManualBrowser(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setAccessibleName("Page")
        self.setObjectName("manual-page")
        self.document().setDocumentMargin(24)

    def doSetSource(self, url: QUrl | str, kind: QTextDocument.ResourceType = HTML) -> None:
        super().doSetSource(url, HTML)  # whatever the suffix says

    def reload(self) -> None:
        """Qt would go back to the top of the page."""
        position = self.verticalScrollBar().value()
        super().reload()
        self.document().documentLayout().documentSize()  # which lays out all of it
        self.verticalScrollBar().setValue(position)

    def loadResource(self, kind: int, url: QUrl | str) -> str | QImage:
        path = MANUAL / (QUrl(url).toLocalFile() or QUrl(url).path())
        if path.suffix == ".md":
            return as_html(path.read_text(encoding="utf-8"))
        # Qt would shrink it without smoothing.
        image, ratio = QImage(path), self.devicePixelRatio()
        width = round(min(image.width(), PICTURE_WIDTH) * ratio)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class ManualDialog(QDialog):
    """It stays open beside the window, so that one can try things while reading."""

    def __init__(self, context: WindowContext, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self._context, self._pages = context, pages()
        self.view = ManualBrowser()
        self.contents = configured(QListWidget(), accessibleName="Contents", wordWrap=True)
        self.contents.setObjectName("contents")
        self.contents.addItems([page.title for page in self._pages])
        self.contents.setFixedWidth(CONTENTS_WIDTH)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back = configured(IconButton(context.appearance, "previous", "Back"), enabled=False)
        self.search = configured(QLineEdit(), accessibleName="Find", placeholderText="Find")
        self.search.setMaximumWidth(CONTENTS_WIDTH - self.back.sizeHint().width() - 8)
        self.not_found = label("No page has those words.", "quiet")
        self.not_found.hide()
        side = column(row(self.back, self.search), self.not_found, self.contents, margin=8)
        self.setLayout(row(side, self.view, spacing=0))

        self.contents.currentRowChanged.connect(self._turn_to)
        self.view.sourceChanged.connect(self._follow_page)
        self.view.backwardAvailable.connect(self.back.setEnabled)
        self.back.clicked.connect(self.view.backward)
        self.search.returnPressed.connect(self._find_next)
        self.search.textEdited.connect(self.not_found.hide)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)
        context.appearance.changed.connect(self._apply_style)
        self._apply_style()
        self.contents.setCurrentRow(0)
        self.view.setFocus()
        keep_on_screen(self, START_SIZE)

    def _turn_to(self, place: int) -> None:
        self.view.setSource(self._pages[place].url)

    def _follow_page(self, url: QUrl) -> None:
        names = [page.url.fileName() for page in self._pages]
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(names.index(url.fileName()))

    def _find_next(self) -> None:
        """Further down this page, or else on the next page that has the words."""
        words, here = self.search.text().strip(), self.contents.currentRow()
        if not words or self.view.find(words):
            return
        for page in self._pages[here + 1 :] + self._pages[: here + 1]:
            text = QTextDocument()
            text.setHtml(as_html(page.markdown))
            if not text.find(words).isNull():
                self.view.setSource(page.url)
                self.view.moveCursor(QTextCursor.MoveOperation.Start)
                self.view.find(words)
                return
        self.not_found.show()

    def _apply_style(self) -> None:
        style = Template((RESOURCES / "manual.css").read_text(encoding="utf-8"))
        self.view.document().setDefaultStyleSheet(style.substitute(vars(self._context.look.theme)))
        if not self.view.source().isEmpty():
            self.view.reload()
