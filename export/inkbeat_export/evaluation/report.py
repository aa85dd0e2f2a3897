"""Everything that `inkbeat evaluate` measures, as plain data."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.partner.composer import Partner
from inkbeat.partner.model_file import PartnerModel
from inkbeat_export.data.song import DatasetSong
from inkbeat_export.evaluation.charts import ChartComparison, between_humans, compare_song, mean
from inkbeat_export.evaluation.onsets import measure_onsets
from inkbeat_export.grid.evaluation import evaluate_grid
from inkbeat_export.training.loop import TrainingRun
from inkbeat_export.training.pipeline import Trainer, enough_for_a_writer, without_held_out

UNSEEN, TRAINED_ON, CROSS_VALIDATED = "unseen", "trained_on", "cross_validated"


class EvaluationReport(NamedTuple):
    figures: dict[str, Any]
    pairs: list[list[ChartComparison]]
    """Each song's written and human charts."""


def evaluate(
    songs: Sequence[DatasetSong],
    model: PartnerModel,
    *,
    seed: int,
    variety: float,
    folds: int,
    say: Callable[[str], object],
) -> EvaluationReport:
    """Measure the songs that the model learnt from apart from those that it did not.

    With `folds`, the former are measured by writers that are trained anew without them.
    """
    heard = [song for song in songs if song.mel is not None]
    corpus = [song for song in heard if song.from_corpus]
    charted = [song for song in heard if song.is_whole]
    onsets = {
        basis: measure_onsets(group, model, seed)
        for basis, group in _by_basis(corpus or charted, model).items()
    }

    compared: dict[str, list[list[ChartComparison]]] = {}
    for basis, group in _by_basis(charted, model).items():
        if basis == TRAINED_ON and folds:
            basis, partners = CROSS_VALIDATED, _without_each(group, songs, model, folds, say)
        else:
            partners = dict.fromkeys(group, Partner(model))
        compared[basis] = [compare_song(song, partners[song], seed, variety) for song in group]

    timed = [song for song in songs if not song.from_corpus]
    headline = next(iter(onsets), None)
    figures = {
        "onset_f1": onsets[headline]["onset_f1"] if headline else None,
        "onset_f1_songs": headline,
        "onsets": onsets,
        "charts": {basis: _by_level(pairs) for basis, pairs in compared.items()},
        "humans": {level.value: between_humans(timed, level) for level in Level} if timed else {},
        "grid": [score._asdict() for score in evaluate_grid(charted)],
    }
    return EvaluationReport(
        figures, [song_pairs for pairs in compared.values() for song_pairs in pairs]
    )


def _by_basis(songs: Sequence[DatasetSong], model: PartnerModel) -> dict[str, list[DatasetSong]]:
    groups = {
        UNSEEN: [song for song in songs if not song.in_training_set(model)],
        TRAINED_ON: [song for song in songs if song.in_training_set(model)],
    }
    return {basis: group for basis, group in groups.items() if group}


def _without_each(
    tested: Sequence[DatasetSong],
    songs: Sequence[DatasetSong],
    model: PartnerModel,
    folds: int,
    say: Callable[[str], object],
) -> dict[DatasetSong, Partner]:
    """Return, for each tested song, a partner that has not learnt it.

    The listener is kept, since it learns only from the corpus.
    """
    if not enough_for_a_writer(songs):
        raise InputError("--folds trains a new writer, so give every folder that it was trained on")
    school = Trainer(model, without_held_out(songs), TrainingRun(), say)
    partners: dict[DatasetSong, Partner] = {}
    for fold in range(min(folds, len(tested))):
        left_out = tested[fold::folds]
        say(f"Leaving out {', '.join(song.title for song in left_out)}")
        partners |= dict.fromkeys(left_out, Partner(school.graduate(left_out)))
    return partners


def _by_level(songs: Sequence[Sequence[ChartComparison]]) -> dict[str, Any]:
    levels = {}
    for level in Level:
        if pairs := [pair for pairs in songs for pair in pairs if pair.human.level is level]:
            means = {name: mean(pair.scores[name] for pair in pairs) for name in pairs[0].scores}
            each = {pair.song.title: pair.scores["onset_f1"] for pair in pairs}
            levels[level.value] = {"songs": len(pairs), **means, "onset_f1_by_song": each}
    return levels
