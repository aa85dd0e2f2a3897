"""The opening and the ways to go on from it, side by side, and listening to each."""

from dataclasses import dataclass

from inkbeat.activities.jam.activity import JamResult
from inkbeat.audio.mixer import Cue, Sound
from inkbeat.chart.notes import Note, Span
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam.page import PageGeometry, RuledPage
from inkbeat.scenes.jam.page_image import PageImage, draw_rim, draw_written
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import BODY, LARGE, Theme, mix

_BLOOM_MS = 260.0
_WRITING_BLOOM_MS = 2000.0
_FADE_MS = 120.0
_LEAD_MS = 150.0


@dataclass(eq=False)
class ComparisonCard:
    name: str
    """Also the key of its title."""
    page: RuledPage
    notes: tuple[Note, ...]
    likeness: float | None = None
    lit: float = 0.0
    hover: float = 0.0

    def __post_init__(self) -> None:
        self.table = NoteTable.of(self.notes)
        self._sheet = PageImage()

    def draw_words(
        self,
        painter: Painter,
        context: SceneContext,
        box: Box,
        alpha: float,
        summed: float,
        *,
        heard: bool,
    ) -> None:
        """Paint its title, and its foot as `summed` goes from 0 to 1."""
        theme, words = context.theme, context.words
        left, top, title = box.x + 32, box.y + 48, words(f"jam.{self.name}")
        room = box.right - 84 - left
        painter.text(title, left, top, LARGE, theme.text, alpha, align="left", max_width=room)
        if not (shown := ease_out(summed)):
            return
        icon, colour = (icons.PAUSE, theme.text) if heard else (icons.PLAY, theme.muted)
        painter.icon(icon, box.right - 50, top, 40, colour, shown)
        foot, colour = words("jam.notes", notes=len(self.notes)), theme.muted
        if self.likeness is not None:
            foot, colour = words("jam.like_you", percent=round(100 * self.likeness)), theme.text
            bar = Box(left, box.bottom - 28, box.width - 64, 6)
            painter.box(bar, theme.outline, 0.6 * shown, radius=3)
            share = bar._replace(width=max(bar.width * self.likeness * shown, 6))
            painter.box(share, theme.text, shown, radius=3)
        painter.text(foot, left, box.bottom - 56, BODY, colour, shown, align="left")

    def draw_dry(
        self, painter: Painter, theme: Theme, box: Box, frame: PageGeometry, until_ms: float
    ) -> None:
        """Paint the sheet with the notes that were written well before `until_ms`."""
        wet = self.table.between(until_ms - _WRITING_BLOOM_MS, until_ms)
        self._sheet.draw(painter, theme, box, self.page, frame, self.table, wet.start)

    def draw_wet(
        self, painter: Painter, theme: Theme, box: Box, frame: PageGeometry, until_ms: float
    ) -> None:
        """Paint its rim, and the notes that have only just been written."""
        if (rim := max(self.lit, 0.4 * self.hover)) > 0.02:
            draw_rim(painter, box, 1.5 + 3 * rim, mix(theme.outline, theme.text, rim))
        self.draw_fresh(painter, theme, frame, until_ms, _WRITING_BLOOM_MS)

    def draw_fresh(
        self,
        painter: Painter,
        theme: Theme,
        frame: PageGeometry,
        at_ms: float,
        for_ms: float = _BLOOM_MS,
    ) -> None:
        """Paint the notes just before `at_ms`, swollen."""
        rows = self.table.between(at_ms - for_ms, at_ms)
        if rows.start < rows.stop:
            fresh = (1 - (at_ms - self.table.time_ms[rows]) / for_ms).clip(0, 1)
            draw_written(painter, theme, self.page, frame, self.table, rows, 0.7 * fresh**2)


def cards_of(result: JamResult, song: Song) -> list[ComparisonCard]:
    drummed, written, unaided = result.drummed, result.written, result.unaided
    rest = RuledPage(song.timing, result.rest)
    cards = [ComparisonCard("yours", RuledPage(song.timing, drummed.span), drummed.chart.notes)]
    if not unaided:
        return [*cards[: bool(drummed.chart.notes)], ComparisonCard("its_own", rest, written.notes)]
    cards.append(ComparisonCard("with_you", rest, *written))
    return [*cards, ComparisonCard("without_you", rest, *unaided)]


class CardPlayer:
    """Plays the song with one card's notes. Changing between cards keeps the place."""

    def __init__(self, context: SceneContext, song: Song) -> None:
        self.card: ComparisonCard | None = None
        self._mixer, self._song = context.mixer, song
        self._programme: list[tuple[ComparisonCard, Span]] = []
        self._span = Span(0, 0)

    def play(self, *programme: tuple[ComparisonCard, Span]) -> None:
        """Play stretches of cards, one after another."""
        (self.card, span), *self._programme = programme
        from_ms, until_ms = span.start_ms - _LEAD_MS, span.end_ms
        self._mixer.play(self._song.playback, from_ms, until_ms, fade_ms=_FADE_MS)
        self._cue(self.card)
        self._span = span

    def choose(self, card: ComparisonCard) -> None:
        if card is self.card:
            self.stop()
        elif self.card and self.card.page is card.page and self._span == card.page.span:
            self.card = card
            self._cue(card)
        else:
            self.play((card, card.page.span))

    def stop(self) -> None:
        self.card, self._programme = None, []
        self._mixer.stop(_FADE_MS)

    def update(self) -> None:
        if self.card and not self._mixer.playing:
            self.card = None
            if self._programme:
                self.play(*self._programme)

    def _cue(self, card: ComparisonCard) -> None:
        hits = (note for note in card.notes if note.kind.is_hit)
        self._mixer.schedule([Cue(note.time_ms, Sound(note.kind.value)) for note in hits])
