import socket

import pytest

from inkbeat.canvas.gallery import generated_painting
from inkbeat.chart.formats.stored import set_to_json
from inkbeat.chart.levels import Level
from inkbeat.chart.model import Chart, ChartSet
from inkbeat.chart.notes import Kind, Note
from inkbeat.chart.timing import Timing
from inkbeat.kiosk.store import Store


@pytest.fixture
def store(home):
    with Store(home) as opened:
        yield opened


@pytest.fixture(scope="session")
def painting_bytes():
    return generated_painting(1).to_bytes()


@pytest.fixture(scope="session")
def chart_bytes():
    kinds = [Kind.DON, Kind.DON, Kind.KAT, Kind.BIG_DON, Kind.KAT]
    notes = tuple(Note(1000 + 250 * n, kinds[n % 5]) for n in range(100) if n % 7 != 5)
    chart = Chart("Oni", Level.ONI, Timing.steady(120), notes)
    return set_to_json(ChartSet("夜祭 Night", "Inkbeat", (chart,), "audio.ogg")).encode()


@pytest.fixture
def free_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]
