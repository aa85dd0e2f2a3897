"""Showing a long job's progress to the person who runs it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn

from inkbeat.kiosk.backup.progress import OnProgress, progress_text

_LINE_EVERY_S = 2.0


@contextmanager
def showing_progress(*, stderr: bool = True) -> Iterator[OnProgress]:
    """Yield a callback that draws a bar on a terminal, and elsewhere prints a line now and then."""
    console, current, printed, printed_s = Console(stderr=stderr), "", "", time.monotonic()
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())

    def show(step: str, share: float | None) -> None:
        nonlocal current, printed, printed_s
        if is_new := step != current:
            current = step
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(step, total=None if share is None else 1)
        bar.update(bar.task_ids[0], completed=share)
        is_due = is_new or time.monotonic() - printed_s >= _LINE_EVERY_S
        if bar.disable and is_due and (line := progress_text(step, share)) != printed:
            printed, printed_s = line, time.monotonic()
            typer.echo(line, err=stderr)

    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        yield show
