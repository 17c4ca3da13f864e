"""The `memetics` command: a thin shell over the library.

Each command is a module here with a click command named `command`. A module imports the heavy parts of
the library inside its function, so that `memetics --help` is quick.
"""

import atexit
import gc
import io
import json
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

import click

from memetics import __version__
from memetics.core.errors import InputError, Notice, unknown, worded_for

COMMANDS = (
    "dashboard",
    "run",
    "scenarios",
    "cite",
    "verify",
    "publish",
    "export",
    "compare",
    "sweep",
    "analyse",
    "duel",
    "table",
    "board",
    "play",
    "graph",
    "calibrate",
)

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

_PYTHONS_WORDING = warnings.formatwarning


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise unknown("command", cmd_name, COMMANDS)
        return import_module(f"{__name__}.{cmd_name}").command


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="Memetics")
def memetics() -> None:
    """A laboratory for how cooperation and deception spread. Start with `memetics dashboard`."""


def start() -> NoReturn:
    """The entry point: `main`, in a process that is set up for it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # On Windows a pipe or a file would get the legacy code page, which cannot hold most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Importing makes many objects and little garbage, so collecting is a good part of a short command's time.
    gc.set_threshold(1_000_000 if sys.argv[1:2] == ["run"] else 100_000)
    atexit.register(gc.freeze)
    warnings.formatwarning = _worded_warning
    main()


def _worded_warning(message: Any, category: type[Warning], *place: Any, **more: Any) -> str:
    return (
        f"Notice: {message}\n" if category is Notice else _PYTHONS_WORDING(message, category, *place, **more)
    )


@worded_for("terminal")
def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command, and turn whatever a user can cause into one message and an exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        sys.exit(memetics.main(arguments or ["--help"], "memetics", standalone_mode=False) or 0)
    except InputError as error:
        message, code = str(error), BAD_INPUT
    except click.ClickException as error:
        message, code = error.format_message(), error.exit_code
    except (click.Abort, KeyboardInterrupt) as error:
        if isinstance(error.__cause__, EOFError):  # click takes the end of any file for the user's Ctrl-D
            raise error.__cause__ from None
        message, code = "Stopped before the end.", INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(FAILED)
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        message, code = f"{error.strerror or error}{place}", FAILED
    except MemoryError:
        message, code = "This machine has too little memory for that.", FAILED
    click.echo(f"memetics: {message}", err=True)
    if "--json" in arguments:
        click.echo(json.dumps({"ok": False, "error": message}))
    sys.exit(code)
