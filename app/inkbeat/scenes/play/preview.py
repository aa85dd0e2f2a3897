"""The few bars of a song that play while it is being chosen."""

from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext

_FADE_MS = 400.0


class SongPreview:
    """One for a visit, so that the music goes on from the list to the song's own page."""

    def __init__(self, context: SceneContext) -> None:
        self._mixer = context.mixer
        self._song_id: str | None = None

    @classmethod
    def of(cls, context: SceneContext) -> "SongPreview":
        return context.visit.state(cls, lambda: cls(context))

    def play(self, song: Song) -> None:
        if song.id != self._song_id or not self._mixer.playing:
            self._song_id = song.id
            self._mixer.play(song.playback, *song.preview, fade_ms=_FADE_MS, loop=True)

    def stop(self) -> None:
        self._song_id = None
        self._mixer.stop(_FADE_MS)
