"""`inkbeat restore`: bring back the contents of a backup."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(restore)


def restore(
    backup: Annotated[Path, typer.Argument(help="A file made by `inkbeat backup`.")],
) -> None:
    """Bring back what a backup holds. Newer works are kept, and Inkbeat may be running."""
    from inkbeat.home import config_file, data_folder
    from inkbeat.kiosk.backup.restore import restore as restore_backup
    from inkbeat.kiosk.health.display_client import DisplayClient

    restored = restore_backup(backup, data_folder(), config_file())
    typer.echo(f"Works brought back: {restored.works}. Files brought back: {restored.files}.")
    if restored.replaced:
        typer.echo(f"The files that they replace are kept in {restored.replaced}.")
    if (restored.works or restored.files) and DisplayClient(data_folder()).restart():
        typer.echo("The display is restarting to use them.")
