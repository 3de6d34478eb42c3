"""The `playground` command."""

import sys
from collections.abc import Sequence

from playground.cli import drawing, reports
from playground.cli.arguments import parse
from playground.scene.points import SceneError

_COMMANDS = {
    "window": drawing.window,
    "render": drawing.render,
    "fit": reports.fit,
    "tune": reports.tune,
    "lessons": reports.lessons,
}


def main(argv: Sequence[str] | None = None) -> int:
    try:
        command, options = parse(sys.argv[1:] if argv is None else argv)
        return _COMMANDS[command](options)
    except SceneError as error:
        print(f"playground: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
