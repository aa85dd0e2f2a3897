"""The songs that visitors can choose from."""

from collections.abc import Callable
from typing import NamedTuple

from inkbeat.kiosk.library import Library, Song


class SongList(NamedTuple):
    """The song library as the display sees it."""

    library: Library
    ready: Callable[[], list[Song]]
    """Returns the songs that can be played now, without reading the disk."""

    def find(self, song_id: str) -> Song | None:
        # Just after a start, no song may be listed as ready yet.
        listed = next((song for song in self.ready() if song.id == song_id), None)
        return listed or self.library.find(song_id)
