"""Chart files: `.osu`, `.osz` and `.tja`."""

from pathlib import Path

from inkbeat.chart.formats.tja_reader import read_tja
from inkbeat.chart.model import ChartSet
from inkbeat.files import decode_text


def read_charts(path: Path) -> ChartSet:
    return read_tja(decode_text(path.read_bytes(), str(path)), str(path))
