"""Help › Manual."""

import re

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtTest import QTest

from playground.scene.locations import MANUAL
from playground.ui.look import DARK, LIGHT
from playground.ui.manual import as_html, pages
from tests.user import LEFT, wait_until


def test_every_link_leads_to_a_page_that_ships_and_to_a_heading_on_it():
    html = {page.url.fileName(): as_html(page.markdown) for page in pages()}
    assert sorted(html) == sorted(path.name for path in MANUAL.glob("*.md"))
    for name, text in html.items():
        for target, heading in re.findall(r'<a href="(?!http)([^"#]*)#?([^"]*)"', text):
            assert (target or name) in html, (name, target)
            assert not heading or f'id="{heading}"' in html[target or name], (name, heading)


def test_a_right_aligned_cell_keeps_its_border(qapp):
    document = QTextDocument(defaultStyleSheet="td { border: 1px solid black; text-align: left }")
    document.setHtml(as_html("| Name | Time |\n|---|--:|\n| Fit | 3 ms |"))
    cell = document.rootFrame().childFrames()[0].cellAt(1, 1)
    assert cell.format().toTableCellFormat().bottomBorder() == 1
    assert cell.firstCursorPosition().blockFormat().alignment() & Qt.AlignmentFlag.AlignRight


def fragments(view):
    block = view.document().begin()
    while block.isValid():
        yield from (it.fragment() for it in block)
        block = block.next()


def click_link_to_a_heading(manual):
    """The first one that leads to another page. Returns its address."""
    for place in range(manual.contents.count()):
        row = manual.contents.visualItemRect(manual.contents.item(place))
        QTest.mouseClick(manual.contents.viewport(), LEFT, pos=row.center())
        for fragment in fragments(manual.view):
            if re.fullmatch(r"[\w-]+\.md#.+", address := fragment.charFormat().anchorHref()):
                cursor = manual.view.textCursor()
                cursor.setPosition(fragment.position() + 1)
                manual.view.setTextCursor(cursor)
                at = manual.view.cursorRect().center()
                QTest.mouseClick(manual.view.viewport(), LEFT, pos=at)
                return QUrl(address)
    raise AssertionError("no such link")


def test_reading_the_manual(user):
    user.choose("Manual")
    manual = user.dialog()
    view, scroll = manual.view, manual.view.verticalScrollBar()

    def paper():
        return view.viewport().grab().toImage().pixelColor(QPoint(4, 4))

    address = click_link_to_a_heading(manual)
    wait_until(lambda: scroll.value() > 0, 5)
    assert view.source().fileName() == address.fileName()
    assert view.toPlainText().startswith(manual.contents.currentItem().text())
    assert paper() == QColor(LIGHT.paper)

    position = scroll.value()
    user.choose("Dark")
    assert (paper(), scroll.value()) == (QColor(DARK.paper), position)
    links = [it.charFormat() for it in fragments(view) if it.charFormat().anchorHref()]
    assert {it.foreground().color().name() for it in links} <= {DARK.accent}
    user.push(manual.back)
    assert view.source().fileName() != address.fileName()

    user.type_into(manual.search, "MLDemos")
    assert view.textCursor().selectedText() == "MLDemos"
    user.type_into(manual.search, "no such words")
    assert manual.not_found.isVisible()

    view.setSource(next(page.url for page in pages() if "![" in page.markdown))
    picture = next(it.charFormat() for it in fragments(view) if it.charFormat().isImageFormat())
    name = QUrl(picture.toImageFormat().name())
    assert view.document().resource(QTextDocument.ResourceType.ImageResource, name).width() > 300
