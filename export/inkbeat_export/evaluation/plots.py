"""Plots of written charts beside the human ones."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from inkbeat.chart.model import Chart
from inkbeat.files import replacing
from inkbeat_export.evaluation.charts import ChartComparison

_DON, _KAT, _HOLD, _KIAI = "#d9402b", "#2b7bd9", "#e8b020", "#fdf0d5"
_LINE_S = 30


def draw_song(pairs: Sequence[ChartComparison], path: Path) -> None:
    """Draw one song's levels in lines of 30 seconds, each human chart above the written one."""
    lines = int(max(pair.human.notes[-1].last_ms for pair in pairs) / 1000 // _LINE_S) + 1
    figure = Figure((18, lines * (0.4 + 0.42 * len(pairs))), layout="constrained")
    figure.suptitle(pairs[0].song.title.encode("ascii", "replace").decode(), parse_math=False)
    for line, axes in enumerate(figure.subplots(lines, squeeze=False)[:, 0]):
        labels = {}
        for rank, pair in enumerate(pairs):
            for lane, who, chart in ((0, "human", pair.human), (1, "partner", pair.written)):
                _draw_lane(axes, chart, -2.5 * rank - lane)
                labels[-2.5 * rank - lane] = f"{chart.level.value}, {who}"
        axes.set_yticks(list(labels), list(labels.values()), fontsize=8)
        axes.set_xlim(line * _LINE_S, (line + 1) * _LINE_S)
    with replacing(path) as aside:
        figure.savefig(aside, dpi=100)


def _draw_lane(axes: Axes, chart: Chart, height: float) -> None:
    def bars(spans_ms: Sequence[tuple[float, float]], thickness: float, colour: str) -> None:
        spans_s = [(start / 1000, (end - start) / 1000) for start, end in spans_ms]
        axes.broken_barh(spans_s, (height - thickness / 2, thickness), color=colour)

    bars(chart.kiai, 1, _KIAI)
    bars([(note.time_ms, note.last_ms) for note in chart.notes if not note.kind.is_hit], 0.5, _HOLD)
    hits = [note for note in chart.notes if note.kind.is_hit]
    axes.scatter(
        [note.time_ms / 1000 for note in hits],
        [height] * len(hits),
        [60 if note.kind.is_big else 12 for note in hits],
        [_KAT if note.kind.is_kat else _DON for note in hits],
        linewidths=0,
    )
