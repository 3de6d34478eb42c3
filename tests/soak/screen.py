"""Once it settles, every pane must show what a cold fit of the scene gives."""

import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QDialog

from playground.engine.marks import Badge, Badges
from tests.user import wait_until

LAYERS_OVER_THE_TINT = {"term", "one-score", "ambiguity", "resamples", "hulls"}
# Lines, labels and cards cover some of what is sampled, so a few misses are no fault.
FEWEST_SAMPLES, LEAST_AGREEMENT = 6, 0.5


def check_fits(user):
    """Returns each pane's cold fit, or None where the pane need not show one."""
    scene, fits = user.scene, []
    for canvas, method in zip(user.window.panes.canvases, scene.methods, strict=True):
        picture = canvas.picture
        assert (picture.viewport, picture.outcome.scene.points) == (canvas.shown, scene.points)
        shown, cold = picture.outcome.fit, method.fit_sample(scene.sample)
        assert picture.outcome.is_replay or shown.status == cold.status, (method, user.history)
        is_comparable = cold.status == "converged" and not picture.outcome.is_replay
        fits.append(cold if is_comparable else None)
        if is_comparable:
            expected = cold.outputs(cold.points)
            error = np.abs(shown.outputs(cold.points) - expected).max()
            assert error < 1e-4 * max(1, np.abs(expected).max()), (method, error)
            for marks in picture.marks:
                if isinstance(marks, Badges) and marks.badge == Badge.WRONG:
                    assert len(picture.outcome.rows(marks.ids)) == shown.misclassified.sum()
    return fits


def check_pixels(user, fits):
    """Reads the screen, so that a missed repaint shows. Returns the number of checks made."""
    window, count = user.window, 0
    if window.presenter.blank_screen.isVisible():
        return 0
    for cover in (window.key_help, *window.findChildren(QDialog)):
        cover.hide()  # a real display would give its pixels in place of the plot's
    wait_until(lambda: True)
    screen = window.screen().grabWindow(window.winId()).toImage()
    for canvas, fit in zip(window.panes.canvases, fits, strict=True):
        place = QRect(canvas.viewport().mapTo(window, QPoint()), canvas.viewport().size())
        if canvas.shown.height < 200 or not screen.rect().contains(place):
            continue
        image = screen.copy(place)
        for name, agreed in (
            ("markers", _markers_agree(user, canvas, image)),
            ("regions", _regions_agree(user, canvas, image, fit)),
        ):
            if len(agreed) >= FEWEST_SAMPLES:
                count += 1
                assert np.mean(agreed) >= LEAST_AGREEMENT, (name, _kept(screen), user.history)
    return count


def _kept(screen):
    path = Path(tempfile.gettempdir(), "playground-soak-failure.png")
    screen.save(str(path))
    return path


def _markers_agree(user, canvas, image):
    """For each training point that nothing covers: whether its colour is there."""
    points, view, look = user.scene.points, canvas.shown, user.window.context.look
    if "points" not in user.scene.layers or not len(points):
        return []
    pixels = np.clip(view.to_pixels(points.xy), -1e6, 1e6)
    is_alone = (np.abs(pixels[:, None] - pixels).max(axis=2) < look.px(14)).sum(axis=1) == 1
    share = pixels / (view.width, view.height)
    is_clear = (np.abs(share - 0.5) < (0.48, 0.25)).all(axis=1)
    crossed = [
        it.ids for it in canvas.picture.marks if isinstance(it, Badges) and it.badge == Badge.WRONG
    ]
    is_covered = np.isin(points.ids, np.concatenate([user.editor.selection, *crossed]))
    agreed = []
    for row in np.flatnonzero(is_alone & is_clear & ~is_covered & ~points.is_test):
        centre, wanted = user.pixel(points.xy[row], canvas), look.class_colour(points.classes[row])
        near = [centre + QPoint(x, y) for x in range(-3, 4) for y in range(-3, 4)]
        colours = np.array([image.pixelColor(it).getRgb() for it in near])
        agreed.append(np.abs(colours - wanted.getRgb()).max(axis=1).min() < 40)
    return agreed


def _regions_agree(user, canvas, image, fit):
    """For spots where one class plainly wins: whether its tint is there."""
    scene, view = user.scene, canvas.shown
    is_tinted = "regions" in scene.layers and not scene.layers & LAYERS_OVER_THE_TINT
    if fit is None or not is_tinted or user.solver.is_concealed:
        return []
    shares = [(x, y) for x in np.linspace(0.07, 0.93, 9) for y in np.linspace(0.3, 0.75, 5)]
    agreed, markers = [], np.clip(view.to_pixels(scene.points.xy), -1e6, 1e6)
    for pixel in np.array(shares) * (view.width, view.height):
        around = view.to_plot(pixel + np.array([(0, 0), (9, 9), (-9, 9), (9, -9), (-9, -9)]))
        winners, outputs = set(fit.decide(around)), np.ravel(fit.outputs(around[:1]))
        is_plain = len(winners) == 1 and np.isfinite(outputs).all() and np.abs(outputs).max() > 0.05
        if is_plain and np.abs(markers - pixel).max(axis=1).min() > 16:
            seen = user.class_of_tint(image.pixelColor(user.pixel(around[0], canvas)))
            agreed.append(seen == scene.fitted_classes[winners.pop()])
    return agreed
