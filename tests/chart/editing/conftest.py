import pytest

from inkbeat.chart.editing.document import ChartDocument
from inkbeat.chart.editing.state import EditorState
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing


@pytest.fixture(scope="session")
def state_with():
    """A minute at 120 BPM, so a beat is 500 ms and a bar 2,000, with dons at the given times."""

    def make(*times_ms, level=Level.ONI, timing=None):
        notes = tuple(Note(time_ms, Kind.DON) for time_ms in times_ms)
        chart = Chart("Test", level, timing or Timing.steady(120), notes)
        return EditorState(ChartDocument(chart), 60_000)

    return make
