"""The title and artist stored in an audio file."""

from pathlib import Path
from typing import NamedTuple

from inkbeat.audio.container import open_audio


class Tags(NamedTuple):
    title: str
    artist: str


def read_tags(path: Path) -> Tags:
    """Return the file's tags, each on one line. Without a title, the file's name stands in."""
    with open_audio(path) as (container, track):
        # Ogg keeps its tags on the track, and the other formats on the container.
        tags = {**track.metadata, **container.metadata}
    text = {key.lower(): " ".join(value.split()) for key, value in tags.items()}
    name = path.stem.encode(errors="replace").decode().replace("_", " ")
    return Tags(text.get("title") or name, text.get("artist") or text.get("album_artist", ""))
