"""Registers the commands, and turns errors into messages and exit codes."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

import typer

from boe_gui.corpus import InputError
from boe_gui.system import garbage, gate, log
from boe_gui.system.switching import switch_threads_after

from .reading import with_reading_options

# Each is a function in the module of its name in `commands`.
COMMANDS = (
    "stats",
    "run",
    "explain",
    "suggest",
    "events",
    "export",
    "score",
    "compare",
    "train",
    "train-tagger",
    "train-slots",
    "reproduce",
    "download",
    "new",
    "edit",
    "adapt",
    "merge",
)


def app(names: Sequence[str] = COMMANDS) -> typer.Typer:
    made = typer.Typer(
        name="boe",
        help="Bag of Events: cross-document event coreference. `boe-gui` opens the window.",
        callback=lambda: None,  # or a lone command would take the place of the group
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in (name.replace("-", "_") for name in names):
        module = importlib.import_module(f"{__package__}.commands.{name}")
        made.command()(with_reading_options(getattr(module, name)))
    return made


def main(arguments: Sequence[str] | None = None) -> None:
    _set_up_streams()
    garbage.collect_seldom()
    switch_threads_after(0.0005)  # the encoder's threads need the interpreter briefly after each sentence
    gate.forget_inputs()
    try:
        # Importing only the command that is named keeps the start quick.
        named = [name for name in (sys.argv[1:] if arguments is None else arguments)[:1] if name in COMMANDS]
        app(named or COMMANDS)(arguments, prog_name="boe")
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail("There is not enough memory. Resolve fewer documents at once.")
    except Exception as error:
        _fail(f"Something unexpected went wrong ({error!r}). The details are in {log.record(error)}.")


def _set_up_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its local code page, which lacks most letters.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # A narrow console must not lose the result.
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors="backslashreplace")


def _fail(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(1)
