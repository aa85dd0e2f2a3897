"""`inkbeat train`: train the chart model."""

import os
from pathlib import Path
from typing import Annotated

import typer

from inkbeat.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(train)


def train(
    folders: Annotated[
        list[Path], typer.Argument(help="TaikoNation data, songs with charts, or charts alone.")
    ],
    out: Annotated[Path, typer.Option("-o", "--out", help="The model file.")] = Path("partner.npz"),
    downbeat: Annotated[
        Path | None, typer.Option(help="Also train the beat grid's network, into this file.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    effort: Annotated[float, typer.Option(help="Scales the number of training steps.")] = 1.0,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing model.")] = False,
) -> None:
    """Train the chart model. Given only a few songs, it builds on the shipped one."""
    from inkbeat.files import refuse_existing
    from inkbeat.partner.torch_process import exec_torch_command

    if not 0 < effort <= 100:
        raise InputError(f"--effort must be above 0 and at most 100, not {effort:g}")
    for path in filter(None, (out, downbeat)):
        refuse_existing(path, force=force)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise InputError(f"{path.parent}: this folder cannot be written to")
    exec_torch_command(
        "train", folders=folders, out=out, downbeat=downbeat, seed=seed, effort=effort
    )
