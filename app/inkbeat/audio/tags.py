"""The title and artist stored in an audio file."""

from pathlib import Path

from inkbeat.audio.container import open_audio
from inkbeat.files import decode_text


def read_tags(path: Path) -> tuple[str, str]:
    """Return the title and the artist, each on one line. The title defaults to the file's name."""
    with open_audio(path) as (container, track):
        # Ogg keeps its tags on the track, and the other formats on the container.
        tags = {**track.metadata, **container.metadata}
    tags = {key.lower(): value for key, value in tags.items() if value.strip()}
    title = _text(tags.get("title", ""), path) or _text(path.stem, path).replace("_", " ")
    return title, _text(tags.get("artist") or tags.get("album_artist", ""), path)


def _text(raw: str, path: Path) -> str:
    """Windows tools write tags and file names in their own code page, not in UTF-8."""
    if not raw.isascii():
        raw = decode_text(raw.encode(errors="surrogateescape"), str(path), japanese_first=True)
    return " ".join(raw.split())
