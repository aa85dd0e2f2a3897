"""Guarding the user's own chart, in the commands that read one and write it again."""

from pathlib import Path

import typer

from inkbeat.chart.formats import back_up
from inkbeat.chart.model import ChartSet

_MAX_NAMED = 12


def guard_source(song: ChartSet, source: Path, out: Path) -> None:
    """Call before writing. Say what `out` will lack, and copy `source` if `out` replaces it."""
    if song.unread:
        names = ", ".join(song.unread[:_MAX_NAMED]) + " and more" * (len(song.unread) > _MAX_NAMED)
        typer.echo(f"inkbeat: {source}: not carried over to the new chart: {names}", err=True)
    if out.exists() and out.samefile(source):
        typer.echo(f"inkbeat: the old {source.name} is kept as {back_up(source)}", err=True)
