"""`inkbeat report`: learning curves and the results of studies."""

from pathlib import Path
from typing import Annotated

import typer

from inkbeat.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(report)


def report(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")
    ] = Path("report"),
) -> None:
    """Write the studies' logs, tables, tests and plots, and the colour agents' learning curves."""
    from inkbeat.commands.report import canvas_study, chart_study, learning_curves
    from inkbeat.home import data_folder
    from inkbeat.kiosk.store import Store

    if output.exists() and not output.is_dir():
        raise InputError(f"{output}: this is a file; the report needs a folder")
    output.mkdir(parents=True, exist_ok=True)
    with Store(data_folder(), strict=True) as store:
        for module in (learning_curves, canvas_study, chart_study):
            for path in module.write(store, output):
                typer.echo(path)
