from dataclasses import replace

import numpy as np
import pytest

from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note, Span, hit_kind
from inkbeat.chart.timing import Timing
from inkbeat.partner.adaptation.continuing import continued
from inkbeat.partner.adaptation.messages import RetrainingRequest, RetrainingStatus
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.composer import Partner
from inkbeat.partner.mel import RATE_HZ
from inkbeat.partner.settings import PartnerSettings
from inkbeat.partner.song_analysis import analyse_audio
from inkbeat.partner.variety import VARIETY
from inkbeat_export.adaptation.designers import DesignerChart
from inkbeat_export.adaptation.marked_styles import STYLES, looped, try_style
from inkbeat_export.adaptation.phrases import phrases_of
from inkbeat_export.adaptation.retraining import Retrainer
from inkbeat_export.grid.synthesis import steady_beats, synthesise

RECIPE = PartnerSettings().recipe
TIMING = Timing.steady(150, 400)
OPENING, SILENCE = Span(0, 25_000), Span(42_000, 48_400)


@pytest.fixture(scope="module")
def analysis():
    samples = synthesise(steady_beats(150, 400, 70_000), 1)
    samples[slice(*(ms * RATE_HZ // 1000 for ms in SILENCE))] = 0
    return analyse_audio([samples])


@pytest.fixture(scope="module")
def base():
    return Partner.load()


@pytest.fixture(scope="module")
def retrain(base):
    retrainer = Retrainer(base.weights)
    return lambda *songs, recipe=RECIPE, baseline_weights=None: retrainer.retrain(
        RetrainingRequest(songs, recipe, baseline_weights or {})
    )


def training_data(analysis, notes, spans=(OPENING,), **options):
    return TrainingData.of(analysis, Chart("", Level.ONI, TIMING, tuple(notes)), spans, **options)


def rest_of(partner, data):
    whole = continued(partner, data.analysis, data.chart, seed=0, variety=VARIETY)
    return whole.notes[len(data.chart.notes) :]


@pytest.mark.parametrize("bpm", [150, 75])
@pytest.mark.parametrize("pattern", STYLES.values(), ids=STYLES)
def test_a_marked_style_is_learnt_and_still_follows_the_music(base, analysis, pattern, bpm):
    designer = DesignerChart("", Chart("", Level.ONI, Timing.steady(bpm, 400)), analysis, base)
    before, after = try_style(designer, pattern, 1024, RECIPE)
    assert after.distance <= before.distance / 2
    assert after.onset_strength > 1


def test_silence_stays_empty_and_small_notes_stay_small(base, analysis, retrain):
    data = training_data(analysis, looped("d...", TIMING, OPENING))
    notes = rest_of(base.with_weights(retrain(data).weights), data)
    assert not [
        note for note in notes if SILENCE.start_ms + 50 < note.time_ms < SILENCE.end_ms - 50
    ]
    assert np.mean([note.kind is Kind.DON for note in notes]) > 0.95


def test_loose_drumming_is_learnt_too(base, analysis, retrain):
    uniform = np.random.default_rng(0).random
    notes = [
        Note(note.time_ms, hit_kind(kat=uniform() < 0.85, big=False))
        for note in looped("d.", TIMING, OPENING)
        if uniform() < 0.6
    ]
    data = training_data(analysis, notes, drummed=True)
    rest = rest_of(base.with_weights(retrain(data).weights), data)
    assert np.mean([note.kind.is_kat for note in rest]) > 0.7
    assert np.mean([round(note.time_ms) % 200 == 0 for note in rest]) > 0.9


def test_the_old_weights_are_kept_when_the_new_do_worse_on_held_out_bars(analysis, retrain):
    data = training_data(analysis, looped("d.k.ddk.", TIMING, OPENING))
    good = retrain(data)
    wild = retrain(
        data, recipe=RECIPE._replace(learning_rate=0.5), baseline_weights=good.holdout_weights
    )
    assert (good.outcome.status, wild.outcome.status) == (
        RetrainingStatus.LEARNT,
        RetrainingStatus.NO_BETTER,
    )
    assert not wild.weights


def test_one_visitor_leaves_nothing_for_the_next(analysis, retrain):
    dons, kats = (training_data(analysis, looped(each, TIMING, OPENING)) for each in ("d...", "k."))
    first, _, again = (retrain(each).weights for each in (dons, kats, dons))
    assert all(np.array_equal(first[name], again[name]) for name in first)


def test_each_written_pulse_is_trained_on_once_and_no_other(analysis):
    spans = [Span(400, 10_000), Span(50_000, 52_000)]
    phrases = phrases_of(
        [training_data(analysis, looped("d.......", TIMING, Span(2000, 70_000)), spans)]
    )
    charted_ms = np.sort(phrases.examples.start_ms[phrases.examples.weight > 0])
    assert charted_ms.tolist() == [*range(2000, 10_000, 400), *range(50_000, 52_000, 400)]


def test_the_held_out_bars_stay_the_same_as_the_chart_grows(analysis):
    def held_out_ms(span):
        phrases = phrases_of([training_data(analysis, looped("d...", TIMING, span), [span])])
        return set(phrases.examples.start_ms[(phrases.examples.weight > 0) & phrases.held_out])

    early, later = held_out_ms(Span(10_000, 30_000)), held_out_ms(Span(0, 60_000))
    assert early == {time_ms for time_ms in later if 10_000 <= time_ms < 30_000} != set()


@pytest.mark.parametrize(
    "notes",
    [
        [],
        [Note(400, Kind.ROLL, 20_000)],
        [Note(400 + 100 * step, Kind.DON) for step in range(8)],
        [Note(450 + 400 * step, Kind.DON) for step in range(50)],
    ],
    ids=["no notes", "one roll", "one bar", "between the ticks"],
)
def test_there_can_be_too_little_to_learn_from(analysis, retrain, notes):
    data = training_data(
        analysis, notes, [Span(0, max((n.last_ms for n in notes), default=900) + 1)]
    )
    assert retrain(data).outcome.status is RetrainingStatus.TOO_LITTLE


def test_two_songs_are_learnt_together(analysis, retrain):
    first = training_data(analysis, looped("k...", TIMING, OPENING))
    second = first._replace(analysis=replace(analysis, attack=analysis.attack[::-1]))
    assert retrain(first, second).outcome.status is RetrainingStatus.LEARNT


def test_a_steady_rhythm_in_mostly_one_colour_is_a_marked_style(base, analysis, retrain):
    uniform = np.random.default_rng(0).random
    notes = [
        Note(note.time_ms, hit_kind(kat=uniform() < 0.75, big=False))
        for note in looped("..k.", TIMING, OPENING)
    ]
    data = training_data(analysis, notes)
    rest = rest_of(base.with_weights(retrain(data).weights), data)
    assert np.mean([round(note.time_ms) % 400 == 200 for note in rest]) > 0.9
    assert 0.6 < np.mean([note.kind.is_kat for note in rest]) < 0.95
