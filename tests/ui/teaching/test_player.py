from playground.scene.course import built_in_lesson, lesson_files
from playground.scene.saving.files import open_file
from playground.ui.files.autosave import abandoned
from playground.ui.teaching.browser import LessonBrowser
from tests.user import wait_until


def test_the_browser_is_one_click_away_and_a_thumbnail_starts_its_lesson(user):
    user.push(user.window.toolbar.buttons["Lessons"])
    browser = user.window.findChild(LessonBrowser)
    wait_until(lambda: not browser.chores.is_busy)
    assert list(browser.tiles) == list(lesson_files())
    for name, tile in browser.tiles.items():
        assert " ".join(tile.text().split()).endswith(built_in_lesson(name).title)
        image = tile.icon().pixmap(tile.iconSize()).toImage()
        colours = {image.pixel(x, y) for x in range(0, 150, 5) for y in range(0, 90, 5)}
        assert len(colours) > 10, name
    user.push(browser.tiles["masking"])
    user.focus()
    assert user.settle().misclassified.sum() == 2
    assert user.window.player.caption.isVisible()
    assert user.window.findChild(LessonBrowser) is None


def test_leaving_a_lesson_brings_back_the_scene_its_history_and_its_views(user):
    window, count = user.window, len(user.window.points)
    user.click((0, 2.9))
    user.open_view("confusion")
    own = user.scene
    window.player.play_built_in("dual", 1)
    user.settle()
    user.click((2, 0))
    window.player.play_built_in("xor")
    user.settle()
    user.push(window.player.caption.buttons["close"])
    user.settle()
    assert user.scene is own
    assert window.bench.open_views == ["confusion"]
    assert not window.player.caption.isVisible()
    user.key("Ctrl+Z")
    assert len(window.points) == count


def test_closing_during_a_lesson_keeps_the_users_scene(user):
    user.click((0, 2.9))
    own = user.window.points.tolist()
    user.window.player.play_built_in("dual")
    user.settle()
    user.click((2, 0))
    user.window.close()
    (kept,) = abandoned()
    assert open_file(kept).points.xy.tolist() == own
