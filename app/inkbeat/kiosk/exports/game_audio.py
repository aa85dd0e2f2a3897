"""A song's audio in a format that osu! and TJA simulators play."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def game_audio(audio: Path) -> Iterator[Path]:
    """Yield the audio itself if osu! and TJA simulators play it, or else a copy that they do."""
    # The display process imports this module, and must not wait for the decoder.
    from inkbeat.audio.encoding import game_suffix, playable

    if game_suffix(audio) == audio.suffix.lower():
        yield audio
        return
    data, suffix = playable(audio)
    with TemporaryDirectory(prefix="inkbeat-") as folder:
        copy = Path(folder, f"audio{suffix}")
        copy.write_bytes(data)
        yield copy
