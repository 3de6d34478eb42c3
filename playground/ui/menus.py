"""The menu bar. Everything the window can do is listed here."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from playground.engine.layer_catalogue import LAYERS
from playground.learning.catalogue import COMPARISONS
from playground.learning.validation import sweepable
from playground.scene import edits
from playground.ui.actions import Actions, refilled
from playground.ui.appearance import THEME_CHOICES
from playground.ui.canvas.pen import ALL_TOOLS
from playground.ui.files.recover_menu import RecoverMenu
from playground.ui.notation_menu import NotationMenu
from playground.ui.panels.chips import NUMBER_KEYS
from playground.ui.panels.class_menu import add_class_submenu
from playground.ui.tick_list import TickList
from playground.ui.views.catalogue import VIEWS
from playground.ui.widgets import literal
from playground.ui.window import MainWindow

StandardKey = QKeySequence.StandardKey


def add_menus(window: MainWindow) -> None:
    menus = {
        "&File": _file,
        "&Edit": _edit,
        "&Data": _data,
        "&View": _view,
        "E&xplore": _explore,
        "&Compare": _compare,
        "&Teach": _teach,
        "&Help": _help,
    }
    actions = Actions(window.context, window)
    for title, fill in menus.items():
        fill(window, actions, window.menuBar().addMenu(title))
    window.toolbar.fill(actions)
    window.player.slide.toggled.connect(actions.for_plot.setDisabled)


def _file(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, documents, exports = actions.add, window.documents, window.exports
    add(menu, "&New", documents.new, StandardKey.New)
    add(menu, "&Open…", window.opener.ask_to_open, StandardKey.Open)
    refilled(
        menu.addMenu("Open &Recent"),
        lambda: {
            f"{it.name}  ({it.parent})": partial(window.opener.open, it) for it in documents.recent
        },
        "No recent files",
    )
    menu.addMenu(
        RecoverMenu(window.context, documents.autosaver.folder, window.opener.recover, menu)
    )
    menu.addSeparator()
    save = add(menu, "&Save", window.save, StandardKey.Save)
    save_as = add(menu, "Save &As…", partial(window.save, ask_for_name=True), "Ctrl+Shift+S")

    def say_what_is_saved() -> None:
        kind = window.document_to_save.kind
        what = "" if kind == "scene" else f" {kind.title()}"
        save.setText(f"&Save{what}")
        save_as.setText(f"Save{what} &As…")

    menu.aboutToShow.connect(say_what_is_saved)
    export = menu.addMenu("&Export")
    add(export, "Picture as &PNG…", partial(exports.ask_for_picture, ".png"), "Ctrl+E")
    add(export, "Picture as &SVG…", partial(exports.ask_for_picture, ".svg"))
    add(export, "Picture as P&DF…", partial(exports.ask_for_picture, ".pdf"))
    export.addSeparator()
    add(export, "Points as &CSV…", partial(exports.ask_for_points, ".csv"))
    add(export, "Points as &LIBSVM Text…", partial(exports.ask_for_points, ".libsvm"))
    export.addSeparator()
    add(
        export,
        "&Training Run as GIF…",
        exports.ask_for_run,
        enabled=partial(_applies, window, "training"),
    )

    def sweeps() -> dict:
        method = window.editor.scene.method
        declared = method.parameters()
        return {
            f"{declared[it].label}…": partial(exports.ask_for_sweep, it) for it in sweepable(method)
        }

    refilled(
        export.addMenu("Parameter S&weep as GIF"), sweeps, "This method has no numeric parameter"
    )
    menu.addSeparator()
    add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _edit(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, editor, commands = actions.add, window.editor, window.commands
    undo = add(menu, "&Undo", editor.undo, StandardKey.Undo, picture="undo")
    redo = add(
        menu, "&Redo", editor.redo, StandardKey.Redo, "Ctrl+Shift+Z", "Ctrl+Y", picture="redo"
    )

    def name_steps() -> None:
        for action, verb, steps in (
            (undo, "&Undo", editor.history.done),
            (redo, "&Redo", editor.history.undone),
        ):
            action.setEnabled(bool(steps) or (action is undo and editor.in_gesture))
            action.setText(f"{verb} {literal(steps[-1].text)}" if steps else verb)

    editor.history_changed.connect(name_steps)
    name_steps()
    menu.addSeparator()
    # In a file dialog on macOS, the usual keys need entries titled exactly Cut, Copy and Paste.
    actions.add_for_plot(menu, "Cut", commands.cut_selection, StandardKey.Cut)
    add(menu, "&Copy", window.copy, StandardKey.Copy)
    add(menu, "Copy Pict&ure", window.exports.copy_picture, "Ctrl+Shift+C")
    add(menu, "Copy as P&ython", window.exports.copy_as_python)
    add(menu, "Copy as &LaTeX", window.exports.copy_as_latex)
    actions.add_for_plot(menu, "&Paste", window.paste, StandardKey.Paste)
    menu.addSeparator()
    tools, group = menu.addMenu("&Tool"), QActionGroup(window)
    for name, tool in ALL_TOOLS.items():
        choose = partial(window.choose_tool, name)
        action = add(
            tools, tool.title, choose, tool.key, name=f"tool-{name}", picture=name, help=tool.help
        )
        action.setCheckable(True)
        group.addAction(action)

    def tick_tool() -> None:
        actions.by_icon[window.panes.tool].setChecked(True)

    window.panes.tool_changed.connect(tick_tool)
    tick_tool()
    add = actions.add_for_plot
    for place in range(NUMBER_KEYS):
        add(None, f"Class {place + 1}", partial(commands.pick_class, place), str((place + 1) % 10))
    add(menu, "Re&name Class", window.rename_class, "F2")
    actions.for_plot.addAction(add_class_submenu(menu, editor).menuAction())
    add(menu, "Select &All", commands.select_all, StandardKey.SelectAll)
    add(menu, "&Delete Selected Points", commands.delete_selection, "Del", "Backspace")
    add(
        menu,
        "Cl&ear",
        commands.edit("Clear", edits.cleared),
        picture="clear",
        help="Remove every point.",
    )
    actions.add(None, "Escape", window.escape, "Esc")


def _data(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, edit, editor = actions.add_for_plot, window.commands.edit, window.editor
    add(
        menu,
        "&Data Sets…",
        window.show_data_sets,
        "D",
        picture="data",
        help="Generated and real points.",
    )
    data_import = window.data_import
    add(menu, "Choose &Columns…", data_import.choose_columns, enabled=data_import.link)
    add(menu, "&Predict for a File…", data_import.ask_for_points_to_predict)
    menu.addSeparator()
    for share in (0.2, 0.3, 0.5):
        hold_out = edit("Hold Out Test Points", partial(edits.with_share_held_out, share=share))
        add(menu, f"Hold Out {share:.0%} for Testing", hold_out)
    add(
        menu,
        "Draw &Fresh Test Points",
        window.commands.draw_test_points,
        enabled=lambda: editor.scene.recipe,
    )
    add(menu, "&Load Test Points…", data_import.ask_for_test_points)
    for text, change in (
        ("&Train on the Test Points Too", partial(edits.with_share_held_out, share=0)),
        ("&Remove the Test Points", lambda it: it.changed(points=it.points.training)),
    ):
        add(
            menu,
            text,
            edit(text.replace("&", ""), change),
            enabled=lambda: len(editor.scene.points.test),
        )


def _view(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, commands, editor = actions.add_for_plot, window.commands, window.editor
    add(menu, "&Fit to the Data", commands.fit_view, "F", "Ctrl+0", picture="fit")
    add(menu, "Zoom &In", partial(commands.zoom, 1.5), "+", "=", StandardKey.ZoomIn)
    add(menu, "Zoom &Out", partial(commands.zoom, 1 / 1.5), "-", StandardKey.ZoomOut)
    add(
        menu,
        "&Equal Axis Scale",
        commands.set_equal_scale,
        checked=lambda: editor.scene.view.equal_scale,
    )
    menu.addSeparator()
    layers, solver = TickList("&Layers", menu), window.context.solver
    menu.addMenu(layers)
    for _, group in groupby(LAYERS.items(), key=lambda item: item[1].group):
        layers.addSeparator()
        for name, layer in group:
            add(
                layers,
                layer.title,
                partial(commands.set_layer, name),
                name=f"layer-{name}",
                checked=lambda name=name: name in editor.scene.layers,
                visible=lambda layer=layer: solver.outcome and layer.applies(solver.outcome),
            )
    window.side_panel.offer("Layers", layers, "Choose what is drawn on the plot.")
    add(
        menu,
        "Inspect the &Next y",
        lambda: commands.inspect_next(solver.outcome),
        "I",
        enabled=lambda: solver.outcome and solver.outcome.inspections,
    )
    themes, appearance, exclusive = (
        menu.addMenu("&Theme"),
        window.context.appearance,
        QActionGroup(window),
    )
    for choice, title in THEME_CHOICES.items():
        choose = partial(appearance.choose, choice)
        action = actions.add(themes, title, choose, name=f"theme-{choice}")
        action.setCheckable(True)
        action.setChecked(appearance.choice == choice)
        exclusive.addAction(action)
    menu.addMenu(NotationMenu(window))


def _applies(window: MainWindow, view: str) -> bool:
    outcome = window.context.solver.outcome
    return outcome is not None and VIEWS[view].applies(outcome)


def _explore(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    opened = window.context.open_views
    for name, kind in VIEWS.items():
        if name == "training":
            menu.addSeparator()
        actions.add_for_plot(
            menu,
            kind.title,
            partial(window.workspace.set_open, name),
            name=f"view-{name}",
            checked=partial(opened.__contains__, name),
            visible=lambda name=name: name in opened or _applies(window, name),
        )
    editor, reset = window.editor, window.commands.edit("Reset Threshold", edits.without_decision)
    menu.addSeparator()
    actions.add_for_plot(
        menu,
        "&Reset the Threshold",
        reset,
        "Shift+R",
        enabled=lambda: editor.scene.method != editor.scene.method.without_decision,
    )
    window.side_panel.offer("Explore", menu, "Open a deeper view of this fit.")


def _compare(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, edit, editor = actions.add_for_plot, window.commands.edit, window.editor

    def several() -> bool:
        return len(editor.scene.methods) > 1

    for title, methods in COMPARISONS.items():
        add(menu, title, edit("Compare Methods", partial(edits.with_comparison, preset=methods)))
    menu.addSeparator()
    add(menu, "&Add a Pane", edit("Add Pane", edits.with_another_pane))
    add(menu, "&Next Pane", window.commands.next_pane, "N", enabled=several)
    add(menu, "&Close This Pane", edit("Close Pane", edits.without_active_pane), enabled=several)
    only = edit("Close Other Panes", edits.with_only_active_pane)
    add(menu, "Keep &Only This Pane", only, enabled=several)
    menu.addSeparator()
    add(menu, "&Reshuffle the Folds", window.commands.reshuffle_folds, enabled=several)
    menu.addSeparator()
    add(menu, "&Pin Boundary", edit("Pin Boundary", edits.with_boundary_pinned), "G")
    unpin = edit("Clear Pins", lambda it: it.changed(pins=()))
    add(menu, "C&lear Pins", unpin, enabled=lambda: editor.scene.pins)
    window.side_panel.offer("Compare", menu, "Put methods side by side, or pin this boundary.")


def _teach(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add, player, presenter = actions.add, window.player, window.presenter
    solver = window.context.solver
    add(
        menu,
        "&Lessons…",
        window.show_lessons,
        "L",
        picture="lessons",
        help="A course of short lessons.",
    )
    add(
        menu,
        "&Present",
        lambda: presenter.set_on(not presenter.is_on),
        "F5",
        "Shift+F5",
        picture="present",
    )
    refilled(
        menu.addMenu("Present &On"),
        lambda: {
            f"Display {number}  {screen.name()}": partial(presenter.start_on, screen)
            for number, screen in enumerate(QGuiApplication.screens(), 1)
        },
        "No displays",
    )
    add(menu, "&Hide the Result", solver.conceal, "H", checked=lambda: solver.is_concealed)
    menu.addSeparator()
    in_lesson = partial(add, menu, enabled=lambda: player.lesson)
    in_lesson("&Next Step", player.forward, "PgDown")
    in_lesson("Pre&vious Step", player.back, "PgUp")
    in_lesson("Overv&iew of the Steps", window.show_overview, "J")
    add(menu, "&Reset Step", player.reset, "R", enabled=lambda: player.is_playing)
    add(menu, "Reset the Whole Lesson", player.reset_lesson, enabled=lambda: player.is_playing)
    add(menu, "&Save My Answers…", window.homework.save, enabled=lambda: player.is_playing)
    in_lesson("Leave the Lesson", player.leave)
    in_lesson("Export Lesson as PD&F…", window.export_lesson)
    menu.addSeparator()
    add(menu, "&Add This as a Step", lambda: window.lesson_editor.show().add_step(), "Ctrl+Shift+A")
    add(menu, "&Write a Lesson", window.lesson_editor.show)
    add(
        menu,
        "&Edit This Lesson",
        window.lesson_editor.edit_played,
        enabled=lambda: player.is_playing,
    )
    add(menu, "&Mark Answers…", window.mark_answers)


def _help(window: MainWindow, actions: Actions, menu: QMenu) -> None:
    add = actions.add
    add(menu, "&Manual", window.show_manual)
    add(menu, "&Keys", lambda: window.key_help.toggle(window.presenter.is_on), "?", "F1")
    add(menu, "&About", window.show_about)
