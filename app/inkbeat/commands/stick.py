"""`inkbeat stick`: copy songs from a USB stick, and works and a backup to it."""

from pathlib import Path
from typing import Annotated

import typer

# The kiosk's serve-stick script tells this from a failure.
_EXIT_NO_FOLDERS = 3


def register(app: typer.Typer) -> None:
    app.command()(stick)


def stick(folder: Annotated[Path, typer.Argument(help="Where the stick is mounted.")]) -> None:
    """Take songs from "Inkbeat songs" on a stick, and fill "Inkbeat works" and "Inkbeat backup"."""
    from inkbeat.commands._progress import showing_progress
    from inkbeat.home import config_file, data_folder
    from inkbeat.kiosk.usb.stick import FOLDER_NAMES, serve_stick
    from inkbeat.logs import logging_as

    # The kiosk shows the last line of standard output, and logs standard error.
    with logging_as("stick", data_folder()), showing_progress(stderr=False) as show:
        jobs = serve_stick(folder, data_folder(), config_file(), show)
    if not jobs:
        typer.echo(f"inkbeat: {folder} has none of these: {', '.join(FOLDER_NAMES)}", err=True)
        raise typer.Exit(_EXIT_NO_FOLDERS)
    if not all(job.done for job in jobs):
        raise typer.Exit(1)
