"""A song's audio in a form that can go home with its chart."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from inkbeat.chart.formats import plays_in_games


@contextmanager
def game_audio(audio: Path) -> Iterator[Path]:
    """Yield the audio itself if osu! and TJA simulators play it, or else a copy that they do."""
    if plays_in_games(audio):
        yield audio
        return
    from inkbeat.audio.encoding import playable

    data, suffix = playable(audio)
    with TemporaryDirectory(prefix="inkbeat-") as folder:
        copy = Path(folder, f"audio{suffix}")
        copy.write_bytes(data)
        yield copy
