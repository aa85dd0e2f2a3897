"""The process behind `inkbeat tune`."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from inkbeat.errors import InputError
from inkbeat.files import write_durably
from inkbeat.partner.composer import Partner
from inkbeat.partner.mel import FRAME_MS
from inkbeat.partner.recipe import Recipe
from inkbeat_export.adaptation import report
from inkbeat_export.adaptation.designers import DesignerChart
from inkbeat_export.adaptation.marked_styles import STYLES, try_style
from inkbeat_export.adaptation.search import best, search
from inkbeat_export.data.fitting import MIN_STEADY_CONFIDENCE, snapped
from inkbeat_export.data.folders import read_songs
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.process import print_status, run_job

_TABLE_WIDTH = 100


def tune(
    folders: list[str],
    models: list[str],
    plot: str,
    settings: str,
    deltas: list[int],
    recipes: list[list],
    max_charts: int,
) -> None:
    """`recipes` holds the values to try for each field of `Recipe`."""
    partners = [Partner.load(Path(model)) for model in models] or [Partner.load()]
    found = read_songs(
        [Path(folder) for folder in folders], partners[0].model.mel_filters, print_status
    )
    songs = _designers_by_song(found, partners, deltas[0])
    searched = [designer for song in songs[::2] for designer in song]
    picks = np.linspace(0, len(searched) - 1, min(max_charts, len(searched))).round().astype(int)
    grid = [Recipe(*values) for values in product(*recipes)]

    errors = Console(stderr=True)
    searching = search([searched[pick] for pick in picks], deltas, grid)
    total, quiet = len(deltas) * len(grid), not errors.is_terminal
    rows = list(track(searching, "Searching", total, console=errors, disable=quiet, transient=True))
    chosen = best(rows)
    report.draw(rows, chosen, Path(plot))
    write_durably(Path(settings), report.settings_text(chosen).encode())

    console = Console(width=_TABLE_WIDTH)
    console.print(report.rows_table(f"The search, on {len(songs[::2])} songs", rows, chosen))
    if others := songs[1::2]:
        checked = list(search([each for song in others for each in song], deltas, [chosen.recipe]))
        console.print(report.rows_table(f"The chosen recipe on {len(others)} other songs", checked))
    if long := [song[0] for song in others or songs if song[0].outlasts(chosen.delta)]:
        styles = {
            name: [try_style(each, pattern, chosen.delta, chosen.recipe) for each in long]
            for name, pattern in STYLES.items()
        }
        console.print(report.styles_table(styles))
    print(plot, settings, sep="\n")


def _designers_by_song(
    songs: Sequence[DatasetSong], partners: Sequence[Partner], delta: int
) -> list[list[DesignerChart]]:
    """Give each song a partner that has not learnt it. Use learnt songs only if all are."""
    unseen, learnt = [], []
    for song in sorted(songs, key=lambda song: (song.from_corpus, song.title)):
        if song.grid is None or (song.from_corpus and song.grid.confidence < MIN_STEADY_CONFIDENCE):
            continue
        if fresh := [each for each in partners if not song.in_training_set(each.model)]:
            unseen.append((song, fresh[0]))
        else:
            learnt.append((song, partners[0]))
    if learnt and unseen:
        print_status(f"Leaving out {len(learnt)} songs that the model was trained on")
    elif learnt:
        print_status(
            "The model was trained on all of these songs, so it has less left to learn from them"
        )

    found = []
    for song, partner in unseen or learnt:
        analysis = song.analyse(partner.model)
        charts = (snapped(chart) if song.from_corpus else chart for chart in song.charts)
        designers = (DesignerChart(song.title, chart, analysis, partner) for chart in charts)
        if long := [each for each in designers if each.outlasts(delta)]:
            found.append(long)
    if not found:
        seconds = delta * FRAME_MS / 1000
        raise InputError(
            f"tuning needs a song with its audio and well over {seconds:.0f} s of chart"
        )
    return found


if __name__ == "__main__":
    run_job(tune)
