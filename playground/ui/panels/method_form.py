"""The method list and the controls for its parameters, made from their declarations."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from playground.engine.explainers.catalogue import explainer_for
from playground.engine.notation import has_symbols, in_use, notated
from playground.learning.catalogue import GROUPS, METHODS
from playground.learning.class_weights import BALANCED, ClassWeights
from playground.learning.method import Method
from playground.learning.parameters import Choice, Number, Parameter, Shares, Switch, Whole
from playground.learning.plugins.registry import plugin_of
from playground.learning.wording import shortened
from playground.scene.edits import with_method_of_kind, with_parameter
from playground.scene.scene import METHOD_PICTURES, Scene
from playground.ui.context import WindowContext
from playground.ui.number_control import NumberControl
from playground.ui.properties import configured
from playground.ui.widgets import Picker, label, row

_PRIOR = Number("Prior", "p(C) of the selected class. The others share the rest.", 0.005, 0.995)
_OWN_CODE = "Your code"

Control = tuple[QWidget, Callable[[Scene], None]]
"""A widget, and how to bring it up to date."""


class MethodForm(QWidget):
    def __init__(self, context: WindowContext, columns: int = 1, prefix: str = "") -> None:
        super().__init__()
        self._prefix = prefix
        self._context, self._editor, self._columns = context, context.editor, columns
        self._only: Collection[str] | None = None
        self._controls: dict[tuple[str, int], Control] = {}
        self._placed: list[QWidget] = []
        self._shown_for: object = None
        self.picker = Picker("Method", self._switch_method)
        self.picker.setObjectName(f"{prefix}method")
        self._summary = label(role="quiet", wrap=True)
        self._grid = QGridLayout(self)
        self._grid.setVerticalSpacing(8)
        self._grid.setContentsMargins(0, 0, 0, 0)
        for widget in (self.picker, self._summary):
            widget.setParent(self)
            widget.hide()
        self._editor.changed.connect(self._follow)
        context.appearance.changed.connect(self._follow)
        self._follow()

    def limit_to(self, names: Collection[str] | None) -> int:
        """Offer only these parameters, "method" being the method list. Returns the rows used."""
        self._only = names
        self._follow()
        return -(-len(self._placed) // self._columns)

    def refresh(self) -> None:
        """After a plugin has changed what is on offer."""
        self._shown_for = None
        self._follow()

    def _follow(self) -> None:
        scene, method = self._editor.scene, self._editor.scene.method
        counts = scene.points.training.counts
        has_priors = any(isinstance(it, Shares) for it in method.parameters().values())
        per_class = (*counts, *scene.class_names) if has_priors else (counts > 0).sum()
        used = self._editor.history.methods_used
        used[method.name] = method
        style = self._context.look, in_use()
        state = method, list(used), per_class, scene.active_class, self._only, style
        if state == self._shown_for:
            return
        self._shown_for = state
        self.picker.offer(_method_list(used), method.name, headings=[*GROUPS, _OWN_CODE])
        if (spacing := self._context.look.px(16)) != self._grid.horizontalSpacing():
            self._grid.setHorizontalSpacing(spacing)  # which lays the whole panel out again
        worded: Callable[[str], str] = str if plugin_of(method) else notated
        self._summary.setText(worded(method.summary))
        wanted: list[QWidget] = (
            [self.picker] if self._only is None or "method" in self._only else []
        )
        if self._only is None and self._columns == 1:
            wanted.append(self._summary)
        for name, declared in method.parameters().items():
            if self._offers(name, declared, scene):
                key = name, id(declared)
                if key not in self._controls:
                    self._controls[key] = self._control(name, declared)
                widget, update = self._controls[key]
                update(scene)
                if has_symbols(declared.help):
                    widget.setToolTip(worded(declared.help))
                wanted.append(widget)
        self._place(wanted)
        self._name_controls()

    def _name_controls(self) -> None:
        """Methods share the names of parameters, so only a control on show has its name."""
        for (name, _), (widget, _) in self._controls.items():
            control = widget.findChild(Picker) or widget
            is_shown = widget in self._placed
            control.setObjectName(f"{self._prefix}parameter-{name}" if is_shown else "")

    def _offers(self, name: str, declared: Parameter, scene: Scene) -> bool:
        if self._only is not None and name not in self._only:
            return False
        if not isinstance(declared, Number | Whole | Shares | Switch | ClassWeights | Choice):
            return False
        if isinstance(declared, Choice) and declared.many_classes_only:
            return len(scene.fitted_classes) > 2
        # A choice that a view has moved off its default stays in sight, so it can be moved back.
        unusual = getattr(scene.method, name) != getattr(type(scene.method), name)
        listed = declared.in_panel or (isinstance(declared, Choice) and (unusual or self._only))
        return bool(listed) and declared.applies(scene.method)

    def _place(self, wanted: list[QWidget]) -> None:
        if wanted != self._placed:
            for widget in self._placed:
                self._grid.removeWidget(widget)
                widget.setVisible(widget in wanted)
            place, width = 0, max(self._columns, 2)
            for widget in wanted:
                # In a single column, two switches share a row.
                span = 1 if self._columns > 1 or isinstance(widget, QCheckBox) else 2
                place += -place % span
                self._grid.addWidget(widget, *divmod(place, width), 1, span)
                place += span
                widget.show()
            self._placed = wanted
            chain = [part for it in wanted for part in (it, *it.findChildren(QWidget))]
            stops = [
                it for it in chain if it.focusPolicy().value & 1 and it.window() is self.window()
            ]
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)

    def _control(self, name: str, declared: Parameter) -> Control:
        if isinstance(declared, Number | Whole):
            number = self._number(declared, partial(self._preview, name))
            return number, lambda it: number.show_value(getattr(it.method, name), self._scale)
        if isinstance(declared, Shares):
            return self._prior(name)
        if isinstance(declared, Choice):
            return self._choice(name, declared)
        on, off = (BALANCED, None) if isinstance(declared, ClassWeights) else (True, False)
        more = " Right-click a chip to give its class any weight." * (on == BALANCED)
        box = configured(QCheckBox(declared.label, self), toolTip=declared.help + more)
        box.clicked.connect(lambda: self._set(name, on if box.isChecked() else off))
        return box, lambda it: box.setChecked(getattr(it.method, name) == on)

    def _prior(self, name: str) -> Control:
        def update(scene: Scene) -> None:
            shares, place = _shares(scene, name)
            control.show_value(round(shares[place], 4) if len(shares) else 0.5, self._scale)
            whose = scene.class_names[scene.fitted_classes[place] if len(shares) else 0]
            control.title.setText(f"Prior of {shortened(whose, 16)}")

        control = self._number(_PRIOR, partial(self._preview_share, name))
        return control, update

    def _choice(self, name: str, declared: Choice) -> Control:
        """A function passed in from Python joins the list, and stays there to be picked again."""
        functions: dict[str, Callable] = {}

        def update(scene: Scene) -> None:
            value = getattr(scene.method, name)
            key = getattr(value, "name", "function") if callable(value) else value
            if key == "function":
                functions[key] = value
            titles = dict(declared.titles) | dict.fromkeys(functions, "Your function")
            picker.offer(titles if key in titles else titles | {key: f"{key} (missing)"}, key)

        picker = Picker(declared.label, lambda key: self._set(name, functions.get(key, key)))
        holder = QWidget(self)
        holder.setToolTip(declared.help)
        holder.setLayout(row(label(declared.label), picker, spacing=10))
        return holder, update

    @property
    def _scale(self) -> float:
        return self._context.look.scale

    def _number(self, declared: Number | Whole, moved: Callable[[float], None]) -> NumberControl:
        control = NumberControl(declared)
        control.setParent(self)
        control.moved.connect(moved)
        control.finished.connect(self._editor.commit)
        control.refused.connect(self._editor.complain)
        self._editor.started_afresh.connect(control.forget_last_finite)
        return control

    def _preview(self, name: str, value: Any) -> None:
        scene = self._editor.scene
        if declared := scene.method.parameters().get(name):
            self._editor.preview(f"Change {declared.label}", with_parameter(scene, name, value))

    def _set(self, name: str, value: Any) -> None:
        self._editor.commit()
        self._preview(name, value)
        self._editor.commit()
        self._show_picture()

    def _preview_share(self, name: str, share: float) -> None:
        shares, place = _shares(self._editor.scene, name)
        if not 0 < share < 1:
            self._editor.complain("A prior must lie between 0 and 1.")
        elif len(shares) > 1:
            shares *= (1 - share) / np.delete(shares, place).sum()
            shares[place] = share
            self._preview(name, shares.tolist())

    def _switch_method(self, name: str) -> None:
        method = self._editor.history.methods_used.get(name) or METHODS[name]()
        self._editor.apply("Change Method", with_method_of_kind(self._editor.scene, method))
        self._show_picture()

    def _show_picture(self) -> None:
        """The scene's layers were chosen for another method, and may leave this one's out."""
        scene = self._editor.scene
        own = METHOD_PICTURES.intersection(explainer_for(scene.method).layers)
        self._editor.adjust(layers=scene.layers | own)


def _method_list(used: Mapping[str, Method]) -> dict[str, str]:
    """Each group's heading, and then its methods' titles by name."""
    titles: dict[str, str] = {}
    for heading, kinds in GROUPS.items():
        titles |= {heading: heading} | {kind.name: kind.title for kind in kinds}
    others = {name: kind.title for name, kind in METHODS.items() if name not in titles}
    others |= {name: method.title for name, method in used.items() if name not in titles}
    return titles | {_OWN_CODE: _OWN_CODE} | others if others else titles


def _shares(scene: Scene, name: str) -> tuple[np.ndarray, int]:
    """The priors of the classes that have points, and the place of the selected class."""
    present, given = scene.fitted_classes.tolist(), getattr(scene.method, name, ())
    sizes = np.array(given if len(given) == len(present) else scene.points.training.counts[present])
    place = present.index(scene.active_class) if scene.active_class in present else 0
    return sizes / sizes.sum(), place
