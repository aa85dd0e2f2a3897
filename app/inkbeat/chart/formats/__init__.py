"""Chart files: `.osu`, `.osz` and `.tja`."""

from inkbeat.chart.formats.audio_files import MissingAudioError, chart_audio, named_file
from inkbeat.chart.formats.credits import safe_file_name
from inkbeat.chart.formats.osu.read import OtherModeError
from inkbeat.chart.formats.reading import CHART_SUFFIXES, read_charts
from inkbeat.chart.formats.writing import back_up, check_output, write_charts

__all__ = [
    "CHART_SUFFIXES",
    "MissingAudioError",
    "OtherModeError",
    "back_up",
    "chart_audio",
    "check_output",
    "named_file",
    "read_charts",
    "safe_file_name",
    "write_charts",
]
