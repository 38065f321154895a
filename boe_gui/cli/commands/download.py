"""`boe download`"""

from pathlib import Path
from typing import Annotated

import typer

from boe_gui.cli.console import progress_bar
from boe_gui.formats.ecb.download import CITATION, LICENCE, download_ecb


def download(
    folder: Annotated[Path, typer.Argument(help="Where to put the release's folder.")] = Path(),
) -> None:
    """Download ECB+ from its authors' repository, verify it, and print the folder to open."""
    typer.echo(f"{LICENCE}\nPlease cite: {CITATION}", err=True)
    with progress_bar() as progress:
        release = download_ecb(folder, progress)
    typer.echo(release)
