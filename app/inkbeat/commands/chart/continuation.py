"""`inkbeat chart --continue`: complete the charts of a file, or rewrite a stretch of them."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from inkbeat.audio.decoding import stream
from inkbeat.chart.criteria import CRITERIA
from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Span
from inkbeat.chart.summary import format_time
from inkbeat.commands.chart.stars import at_stars
from inkbeat.commands.chart.stretch import check_within_song, cleared, rewritten
from inkbeat.errors import InputError
from inkbeat.home import config_file
from inkbeat.partner.adaptation.continuing import continued, level_allowing, opening_spans
from inkbeat.partner.adaptation.messages import RetrainingRequest, RetrainingStatus
from inkbeat.partner.adaptation.policy import RetrainingPolicy
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.adaptation.worker import RetrainingWorker, WorkerError
from inkbeat.partner.composer import Partner
from inkbeat.partner.mel import FRAME_MS, RATE_HZ
from inkbeat.partner.recipe import Strategy
from inkbeat.partner.song_analysis import analyse_audio

_MAX_OVERHANG_MS = 2000
_AFTER_MS = 1.0
_NOT_LEARNT = {
    RetrainingStatus.NO_BETTER: "retraining fitted the notes no better; lower learning_rate",
    RetrainingStatus.TOO_LITTLE: "the opening has too few notes to learn from",
    RetrainingStatus.FAILED: "retraining failed",
}


def continue_charts(
    path: Path,
    audio: Path,
    levels: Sequence[Level] | None,
    *,
    stretch: Span | None,
    stars: float | None,
    strategy: Strategy,
    model: Path | None,
    seed: int,
    variety: float,
    warn: Callable[[str], object],
) -> ChartSet:
    """Continue one chart for each of `levels`, or else every chart of the file.

    With a `stretch`, the charts of those levels are rewritten there, and the others are kept.
    """
    song, *other_songs = read_charts(path).by_audio()
    if stretch and other_songs:
        raise InputError(f"{path}: it holds several songs; split it with `inkbeat convert` first")
    chosen = _chosen(path, song.charts, levels, is_rewriting=stretch is not None)
    if stars and len(chosen) > 1:
        raise InputError(f"{path}: --stars is for one chart; choose it with --difficulty")
    with ExitStack() as stack:
        # It imports torch while the song is analysed.
        worker = None if strategy == "none" else stack.enter_context(closing(RetrainingWorker()))
        base = Partner.load(model)
        analysis = analyse_audio(stream(audio, rate=RATE_HZ, channels=1), model=base.model)
        if stretch:
            check_within_song(stretch, analysis.duration_ms)
        retrain = _retrainer(base, worker, strategy, warn) if worker else lambda name, data: base
        charts = []
        for chart in chosen:
            last_ms = max((note.last_ms for note in chart.notes), default=-_AFTER_MS)
            if chart.notes and chart.notes[-1].time_ms > analysis.duration_ms + _MAX_OVERHANG_MS:
                raise InputError(
                    f"{path}: its notes run to {format_time(chart.notes[-1].time_ms)}, but {audio}"
                    f" ends at {format_time(analysis.duration_ms)}; is it the right song?"
                )
            given = chart if levels else replace(chart, level=level_allowing(chart))
            if given.level is not chart.level:
                warn(f"{chart.name}: its patterns need the rules of {CRITERIA[given.level].name}")
            span = stretch or Span(last_ms + _AFTER_MS, math.inf)
            kept = cleared(given, span)
            data = TrainingData.of(analysis, kept, _outside(opening_spans(kept), span))
            partner = retrain(chart.name, data)
            if stretch:
                whole = rewritten(partner, analysis, given, span, seed=seed, variety=variety)
            else:
                whole = continued(partner, analysis, given, seed=seed, variety=variety)
            if stars:
                whole = at_stars(
                    partner, analysis, [whole], span, stars, seed=seed, variety=variety, warn=warn
                )
            if len(whole.notes) == len(kept.notes):
                where = "in that stretch" if stretch else "after its last note"
                warn(f"{chart.name}: nothing was added {where}")
            charts.append(replace(whole, level=chart.level))
    if stretch:
        charts = [charts[chosen.index(each)] if each in chosen else each for each in song.charts]
    kept_notes = {chart.notes for chart in (song.charts if stretch else chosen)}
    is_whole = not other_songs and all(chart.notes in kept_notes for chart in song.charts)
    unread = song.unread if is_whole else ("other difficulties", *song.unread)
    return replace(song, charts=tuple(charts), audio_name="", unread=unread)


def _chosen(
    path: Path, charts: Sequence[Chart], levels: Sequence[Level] | None, *, is_rewriting: bool
) -> list[Chart]:
    if levels is None:
        return list(charts)
    if not is_rewriting:
        return [_chart_at(level, charts) for level in levels]
    if chosen := [chart for chart in charts if chart.level in levels]:
        return chosen
    present = ", ".join(dict.fromkeys(chart.level.value for chart in charts))
    raise InputError(f"{path}: it has no {levels[0].value} chart to rewrite, only {present}")


def _outside(spans: Sequence[Span], hole: Span) -> list[Span]:
    """Cut `hole` out of the spans, so that it is not learnt as a rest."""
    before = (Span(start_ms, min(end_ms, hole.start_ms)) for start_ms, end_ms in spans)
    after = (Span(max(start_ms, hole.end_ms), end_ms) for start_ms, end_ms in spans)
    return [span for span in (*before, *after) if span.start_ms < span.end_ms]


def _chart_at(level: Level, charts: Sequence[Chart]) -> Chart:
    """Return the chart of that level, or else the nearest one under that level's name."""
    chart = min(charts, key=lambda each: abs(each.level.rank - level.rank))
    if chart.level is level:
        return chart
    usual = Chart(CRITERIA[level].name, level, chart.timing, chart.notes, chart.scrolls, chart.kiai)
    return replace(usual, charter=chart.charter, ai_assisted=chart.ai_assisted)


def _retrainer(
    base: Partner, worker: RetrainingWorker, strategy: Strategy, warn: Callable[[str], object]
) -> Callable[[str, TrainingData], Partner]:
    from inkbeat.kiosk.config.file import Config, load_config

    settings = (load_config(path) if (path := config_file()).exists() else Config()).partner

    def retrain(name: str, data: TrainingData) -> Partner:
        instances = data.instances
        if not RetrainingPolicy(strategy, settings.delta).calls_for_retraining(instances):
            warn(
                f"{name}: not retrained, as the opening is {instances} frames"
                f" ({instances * FRAME_MS / 1000:.1f} s) and the threshold δ is {settings.delta}"
                f" ({settings.delta * FRAME_MS / 1000:.1f} s); write more, or give --adapt naive"
            )
            return base
        try:
            worker.prepare(base.weights)
            outcome, weights = worker.retrain(RetrainingRequest((data,), settings.recipe))
        except WorkerError as error:
            raise InputError(f"cannot retrain, as {error}; --adapt none needs no worker") from None
        if outcome.status is not RetrainingStatus.LEARNT:
            warn(f"{name}: kept the base model, as {_NOT_LEARNT[outcome.status]}")
            return base
        warn(f"{name}: retrained on {instances} frames; their loss fell by {outcome.gain:.0%}")
        return base.with_weights(weights)

    return retrain
