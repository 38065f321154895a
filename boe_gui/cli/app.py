"""Registers the commands, and turns errors into messages and exit codes."""

import io
import sys
from collections.abc import Sequence

import typer

from boe_gui.corpus import InputError
from boe_gui.system import log

from .commands import (
    compare,
    download,
    edit,
    explain,
    export,
    new,
    reproduce,
    run,
    score,
    stats,
    suggest,
    train,
    train_tagger,
)
from .reading import with_reading_options

app = typer.Typer(
    name="boe",
    help="Bag of Events: cross-document event coreference. `boe-gui` opens the window.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    stats.stats,
    run.run,
    explain.explain,
    suggest.suggest,
    export.export,
    score.score,
    compare.compare,
    train.train,
    train_tagger.train_tagger,
    reproduce.reproduce,
    download.download,
    new.new,
    edit.edit,
):
    app.command()(with_reading_options(command))


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a narrow console must not lose the result
    try:
        app(arguments, prog_name="boe")
    except InputError as error:
        _fail(str(error))
    except MemoryError:
        _fail("There is not enough memory. Resolve fewer documents at once.")
    except Exception as error:
        _fail(f"Something unexpected went wrong ({error!r}). The details are in {log.record(error)}.")


def _fail(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)
    raise SystemExit(1)
