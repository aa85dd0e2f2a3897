"""`inkbeat chart --continue`: complete the charts of a file from their openings."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from inkbeat.audio.decoding import stream
from inkbeat.chart.criteria import CRITERIA
from inkbeat.chart.formats import read_charts
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.summary import format_time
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
_NOT_LEARNT = {
    RetrainingStatus.NO_BETTER: "retraining did no better on the opening's own held-out bars",
    RetrainingStatus.TOO_LITTLE: "the opening has too few notes to learn from",
    RetrainingStatus.FAILED: "retraining failed",
}


def continue_charts(
    path: Path,
    audio: Path,
    levels: Sequence[Level] | None,
    *,
    strategy: Strategy,
    model: Path | None,
    seed: int,
    variety: float,
    warn: Callable[[str], object],
) -> ChartSet:
    """Continue one chart for each of `levels`, or else every chart of the file."""
    song = read_charts(path).by_audio()[0]
    with ExitStack() as stack:
        # It imports torch while the song is analysed.
        worker = None if strategy == "none" else stack.enter_context(closing(RetrainingWorker()))
        base = Partner.load(model)
        analysis = analyse_audio(stream(audio, rate=RATE_HZ, channels=1), model=base.model)
        retrain = _retrainer(base, worker, strategy, warn) if worker else lambda name, data: base
        charts = []
        for chart in [_chart_at(level, song.charts) for level in levels] if levels else song.charts:
            if chart.notes and chart.notes[-1].time_ms > analysis.duration_ms + _MAX_OVERHANG_MS:
                raise InputError(
                    f"{path}: its notes run to {format_time(chart.notes[-1].time_ms)}, but {audio}"
                    f" ends at {format_time(analysis.duration_ms)}; is it the right song?"
                )
            opening = chart if levels else replace(chart, level=level_allowing(chart))
            if opening.level is not chart.level:
                warn(f"{chart.name}: its patterns need the rules of {CRITERIA[opening.level].name}")
            data = TrainingData.of(analysis, opening, opening_spans(opening))
            partner = retrain(chart.name, data)
            whole = continued(partner, analysis, opening, seed=seed, variety=variety)
            if len(whole.notes) == len(chart.notes):
                warn(f"{chart.name}: nothing was added after its last note")
            charts.append(replace(whole, level=chart.level))
    return replace(song, charts=tuple(charts), audio_name="")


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
            outcome, weights, _ = worker.retrain(RetrainingRequest((data,), settings.recipe, {}))
        except WorkerError as error:
            raise InputError(f"cannot retrain, as {error}; --adapt none needs no worker") from None
        if outcome.status is not RetrainingStatus.LEARNT:
            warn(f"{name}: kept the base model, as {_NOT_LEARNT[outcome.status]}")
            return base
        warn(f"{name}: retrained on {instances} frames; held-out loss down {outcome.gain:.0%}")
        return base.with_weights(weights)

    return retrain
