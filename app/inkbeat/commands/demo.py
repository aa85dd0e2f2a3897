"""`inkbeat demo`: a scripted visit, with no display or sensor."""

import os
from pathlib import Path
from typing import Annotated

import typer

from inkbeat.commands._options import parse_window_size


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Where it all goes.")
    ],
    window: Annotated[str, typer.Option(metavar="WxH", help="The picture's size.")] = "1920x1080",
    theme: Annotated[str, typer.Option(help="light or dark.")] = "light",
    language: Annotated[str, typer.Option(help="en or de.")] = "en",
    force: Annotated[
        bool, typer.Option("--force", help="Replace an earlier demo's files.")
    ] = False,
) -> None:
    """Go through the real scenes, and leave screenshots, a painting and charts."""
    import shutil
    import tempfile

    from inkbeat.errors import InputError
    from inkbeat.files import refuse_existing

    size_px = parse_window_size(window)
    if theme not in ("light", "dark"):
        raise InputError(f"there is no theme {theme!r}; allowed: light, dark")
    output.mkdir(parents=True, exist_ok=True)
    refuse_existing(output / "poster.png", force=force)
    # Off screen, the pictures are the same whatever desktop there is.
    os.environ.pop("DISPLAY", None)
    from inkbeat.simulation.demo import make_demo
    from inkbeat.ui.words import Words

    Words(language)
    settings = {"display.theme": theme, "display.language": language}
    # A data folder of its own keeps the demo out of a venue's works and figures.
    with tempfile.TemporaryDirectory() as data_folder, tempfile.TemporaryDirectory() as made:
        for line in make_demo(Path(data_folder), Path(made), size_px, settings):
            typer.echo(line)
        for path in Path(made).iterdir():
            refuse_existing(output / path.name, force=force)
        for path in Path(made).iterdir():
            shutil.copyfile(path, output / path.name)
    typer.echo(f"It is all in {output}")
