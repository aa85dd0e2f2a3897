"""`inkbeat works`: copy visitors' finished works to a folder."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    works = typer.Typer(help="Copy visitors' works out.", rich_markup_mode=None)
    works.command()(copy)
    app.add_typer(works, name="works")


def copy(
    folder: Annotated[Path, typer.Argument(help="Where they go, such as a USB stick.")],
    approved: Annotated[bool, typer.Option("--approved", help="Only approved works.")] = False,
    every_form: Annotated[
        bool, typer.Option("--every-form", help="Also prints, time-lapses and TJA.")
    ] = False,
) -> None:
    """Copy paintings as PNG and SVG, and charts as .osz. Hidden works stay behind."""
    from inkbeat.home import data_folder
    from inkbeat.kiosk.exports.copying import copy_works
    from inkbeat.kiosk.store.works import WorkState

    results = Counter[str]()
    state: WorkState | None = "approved" if approved else None
    for outcome in copy_works(data_folder(), folder, state, every_format=every_form):
        results[outcome.result] += 1
        if outcome.cause:
            typer.echo(f"inkbeat: work {outcome.work.id}: {outcome.cause}", err=True)
        elif outcome.result == "copied" and results["copied"] % 50 == 0:
            typer.echo(f"{results['copied']} so far")
    typer.echo(
        f"{results['copied']} copied, {results['already there']} already there, "
        f"{results['failed']} failed."
    )
    if results["failed"]:
        raise typer.Exit(1)
