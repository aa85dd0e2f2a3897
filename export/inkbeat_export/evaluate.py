"""The process behind `inkbeat evaluate`."""

import json
from pathlib import Path

from rich.console import Console

from inkbeat.chart.formats import safe_file_name
from inkbeat.partner.composer import Partner
from inkbeat.partner.variety import VARIETY
from inkbeat_export.data.folders import read_songs
from inkbeat_export.evaluation import report
from inkbeat_export.evaluation.plots import draw_song
from inkbeat_export.evaluation.tables import tables
from inkbeat_export.process import print_status, run_job


def evaluate(
    folders: list[str],
    model: str | None,
    as_json: bool,
    seed: int,
    variety: float | None,
    folds: int,
    draw: str | None,
) -> None:
    loaded = Partner.load(Path(model) if model else None).model
    songs = read_songs([Path(folder) for folder in folders], loaded.mel_filters, print_status)
    variety = VARIETY if variety is None else variety
    figures, comparisons = report.evaluate(
        songs, loaded, seed=seed, variety=variety, folds=folds, log=print_status
    )
    if figures["onset_f1_songs"] is None:
        print_status("None of these charts has its audio, so only the human charts are measured")
    elif report.TRAINED_ON in (figures["onset_f1_songs"], *figures["charts"]):
        print_status(
            "The model was trained on some of these songs. Their figures are marked as such"
        )
    if draw:
        for song in comparisons:
            draw_song(song, Path(draw, safe_file_name(song[0].song.title, ".png")))
    if as_json:
        print(json.dumps(figures, indent=2))
    else:
        Console().print(*tables(figures))


if __name__ == "__main__":
    run_job(evaluate)
