"""The title, artist and cover art stored in an audio file."""

import re
from pathlib import Path
from typing import NamedTuple

import av

from inkbeat.audio.container import open_audio
from inkbeat.files import NOT_UNICODE, decode_text, is_unicode

# Latin-1 has no letters from 0x80 to 0x9F, where the other code pages have.
_CONTROL = re.compile(rb"[\x80-\x9f]")
# Western words have neither three accented letters in a row, nor two and no plain one.
_ONLY_ACCENTS = re.compile(rb"[\x80-\xff]{3}|(?<![A-Za-z])[\x80-\xff]{2}(?![A-Za-z])")


class Tags(NamedTuple):
    """A song's title and artist, each on one line."""

    title: str
    artist: str
    doubt: str = ""
    """One line on why they may be garbled, or nothing."""


def read_tags(path: Path) -> Tags:
    """Read the tags. The title defaults to the file's name."""
    with open_audio(path) as (container, track):
        # Ogg keeps its tags on the track, and the other formats on the container.
        tags = {**track.metadata, **container.metadata}
    tags = {key.lower(): value for key, value in tags.items() if value.strip()}
    title, title_doubt = _text(tags.get("title", path.stem), path)
    artist, artist_doubt = _text(tags.get("artist") or tags.get("album_artist", ""), path)
    title = title if "title" in tags else title_from_name(title)
    return Tags(title, artist, title_doubt or artist_doubt)


def title_from_name(stem: str) -> str:
    return " ".join(stem.replace("_", " ").split()) or stem


def embedded_picture(path: Path) -> bytes | None:
    """Return the picture file that is stored in the audio, the front cover if it has several."""
    with open_audio(path) as (container, _):
        attached = av.stream.Disposition.attached_pic
        pictures = [each for each in container.streams.video if each.disposition & attached]
        if not pictures:
            return None
        front = max(pictures, key=lambda each: each.metadata.get("comment") == "Cover (front)")
        return bytes(next(container.demux(front)))


def _text(raw: str, path: Path) -> tuple[str, str]:
    """Return the text and its doubt. Windows writes tags and names in its own code page.

    FFmpeg passes such bytes on undecoded or, from an ID3 tag, as if they were Latin-1.
    """
    text, doubt = raw, ""
    if re.search("[\udc80-\udcff]", raw):
        text = decode_text(raw.encode(errors="surrogateescape"), str(path), japanese_first=True)
        doubt = NOT_UNICODE
    elif not raw.isascii() and max(raw) <= "\xff":
        data = raw.encode("latin-1")
        text = decode_text(data, str(path))
        if _CONTROL.search(data) and text != (other := decode_text(data, "", japanese_first=True)):
            doubt = f"{NOT_UNICODE} (in Japanese it would be “{other}”)"
        elif _ONLY_ACCENTS.search(data) and not is_unicode(data):
            doubt = NOT_UNICODE
    return " ".join(text.split()), doubt
