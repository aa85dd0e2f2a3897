"""The cards that show the opening and its continuations side by side, and playing them."""

import math
from dataclasses import dataclass

from inkbeat.activities.jam.composing import JamResult
from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.chart.notes import Note, Span
from inkbeat.ink import mix
from inkbeat.kiosk.library import Song
from inkbeat.scalars import blend
from inkbeat.scenes.jam.page import PlacedPage, RuledPage
from inkbeat.scenes.jam.page_image import PageImage, draw_rim
from inkbeat.scenes.taiko.notes import NoteTable
from inkbeat.ui import icons
from inkbeat.ui.context import UiContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import BODY, LARGE, Theme

_POP_MS = 260.0
_WRITING_POP_MS = 2000.0
_FADE_MS = 120.0
_LEAD_MS = 150.0


@dataclass(eq=False)
class ComparisonCard:
    """A titled page of notes: the visitor's opening, or one continuation."""

    name: str
    """Also the key of its title."""
    page: RuledPage
    notes: tuple[Note, ...]
    similarity: float | None = None
    highlight: float = 0.0
    hover: float = 0.0
    playing_ms: float | None = None
    """The place in the song, while it is this card that is heard."""

    def __post_init__(self) -> None:
        self.table = NoteTable.of(self.notes)
        self._image = PageImage()

    def draw_labels(
        self, painter: Painter, context: UiContext, box: Box, alpha: float, footer_s: float
    ) -> None:
        """Paint its title, and its footer, which fades in as `footer_s` goes from 0 to 1."""
        theme, words = context.theme, context.words
        left, top, title = box.x + 32, box.y + 48, words(f"jam.{self.name}")
        max_width = box.right - 84 - left
        painter.text(title, left, top, LARGE, theme.text, alpha, align="left", max_width=max_width)
        if not (shown := ease_out(footer_s)):
            return
        is_playing = self.playing_ms is not None
        icon, colour = (icons.PAUSE, theme.text) if is_playing else (icons.PLAY, theme.muted)
        painter.icon(icon, box.right - 50, top, 40, colour, shown)
        footer, colour = words("jam.notes", notes=len(self.notes)), theme.muted
        if self.similarity is not None:
            footer, colour = words("jam.like_you", percent=round(100 * self.similarity)), theme.text
            bar = Box(left, box.bottom - 28, box.width - 64, 6)
            painter.box(bar, theme.outline, 0.6 * shown, radius=3)
            share = bar._replace(width=max(bar.width * self.similarity * shown, 6))
            painter.box(share, theme.text, shown, radius=3)
        painter.text(footer, left, box.bottom - 56, BODY, colour, shown, align="left")

    def draw_cached(self, painter: Painter, theme: Theme, page: PlacedPage, written: float) -> None:
        """Paint the card with its older notes, when the share `written` of the rest is done."""
        until_ms = self._written_ms(written)
        recent = self.table.between(until_ms - _WRITING_POP_MS, until_ms)
        self._image.draw(painter, theme, page, self.table, recent.start)

    def draw_moving(self, painter: Painter, theme: Theme, page: PlacedPage, written: float) -> None:
        """Paint its rim, the notes just written or heard, and the playhead or the spark."""
        if (rim := max(self.highlight, 0.4 * self.hover)) > 0.02:
            draw_rim(painter, page.card, 1.5 + 3 * rim, mix(theme.outline, theme.text, rim))
        until_ms = self._written_ms(written)
        self._draw_recent(painter, theme, page, until_ms, _WRITING_POP_MS)
        if self.playing_ms is not None:
            self._draw_recent(painter, theme, page, self.playing_ms, _POP_MS)
            page.draw_playhead(painter, theme, self.playing_ms)
        elif self.page.span.start_ms <= until_ms < self.page.span.end_ms:
            x, y = map(float, page.place(until_ms))
            painter.icon(icons.SPARK, x, y, 48, theme.text)

    def _written_ms(self, written: float) -> float:
        return math.inf if self.name == "yours" else blend(*self.page.span, written)

    def _draw_recent(
        self, painter: Painter, theme: Theme, page: PlacedPage, at_ms: float, for_ms: float
    ) -> None:
        """Paint the notes just before `at_ms`, the latest largest."""
        rows = self.table.between(at_ms - for_ms, at_ms)
        if rows.start < rows.stop:
            fresh = (1 - (at_ms - self.table.time_ms[rows]) / for_ms).clip(0, 1)
            page.draw_notes(painter, theme, self.table, rows, 0.7 * fresh**2)


def cards_of(result: JamResult, song: Song) -> list[ComparisonCard]:
    drummed, written, baseline = result.drummed, result.written, result.baseline
    page = RuledPage(song.timing, result.written_span)
    cards = [ComparisonCard("yours", RuledPage(song.timing, drummed.span), drummed.chart.notes)]
    if not baseline:
        return [*cards[: bool(drummed.chart.notes)], ComparisonCard("its_own", page, written.notes)]
    cards.append(ComparisonCard("with_you", page, *written))
    return [*cards, ComparisonCard("without_you", page, *baseline)]


class CardPlayer:
    """Plays the song with one card's notes. Changing between cards keeps the place."""

    def __init__(self, mixer: Mixer, song: Song) -> None:
        self.card: ComparisonCard | None = None
        self._mixer, self._song = mixer, song
        self._playlist: list[tuple[ComparisonCard, Span]] = []
        self._span = Span(0, 0)

    def play(self, *playlist: tuple[ComparisonCard, Span]) -> None:
        """Play stretches of cards, one after another."""
        (self.card, span), *self._playlist = playlist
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
        self.card, self._playlist = None, []
        self._mixer.stop(_FADE_MS)

    def update(self) -> None:
        if self.card and not self._mixer.playing:
            self.card = None
            if self._playlist:
                self.play(*self._playlist)

    def _cue(self, card: ComparisonCard) -> None:
        hits = (note for note in card.notes if note.kind.is_hit)
        self._mixer.schedule([Cue(note.time_ms, Sound(note.kind.value)) for note in hits])
