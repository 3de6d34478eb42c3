"""What a fit needs before it can be written out."""

from playground.learning.external import External
from playground.learning.fit import Fit
from playground.scene.points import SceneError


def check_writable(fit: Fit, language: str) -> None:
    if isinstance(fit.method, External):
        raise SceneError(f"A classifier passed in from Python cannot be written as {language}.")
    if fit.model is None:
        raise SceneError(f"There is no fit to write as {language}: its status is “{fit.status}”.")
