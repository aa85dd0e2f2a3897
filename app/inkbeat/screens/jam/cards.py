"""The opening and the ways to go on from it, side by side, and listening to each."""

from dataclasses import dataclass

import numpy as np

from inkbeat.audio.mixer import Cue, Sound
from inkbeat.chart.notes import Note, Span
from inkbeat.kiosk.library import Song
from inkbeat.screens import icons
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.jam.duet import Result
from inkbeat.screens.jam.page import Frame, Page
from inkbeat.screens.stage import Stage
from inkbeat.screens.taiko.notes import NoteTable, draw_notes
from inkbeat.screens.theme import BODY, LARGE

_BLOOM_MS = 260.0
_FADE_MS = 120.0
_LEAD_MS = 150.0


@dataclass(eq=False)
class Card:
    name: str
    """Also the key of its title."""
    page: Page
    notes: tuple[Note, ...]
    likeness: float | None = None
    lit: float = 0.0
    hover: float = 0.0

    def __post_init__(self) -> None:
        self.table = NoteTable.of(self.notes)

    @property
    def rim(self) -> float:
        return max(self.lit, 0.4 * self.hover)

    def draw_words(
        self, painter: Painter, stage: Stage, box: Box, alpha: float, written: float, heard: bool
    ) -> None:
        theme, words = stage.theme, stage.words
        left, room = box.x + 32, box.width - 32 - 84
        title = words(f"jam.{self.name}")
        painter.text(
            title, left, box.y + 48, LARGE, theme.text, alpha, align="left", most_width=room
        )
        if written < 1:
            return
        icon, colour = (icons.PAUSE, theme.text) if heard else (icons.PLAY, theme.muted)
        painter.icon(icon, box.right - 50, box.y + 48, 40, colour, alpha)
        foot = words("jam.notes", notes=len(self.notes))
        if self.likeness is not None:
            foot = words("jam.like_you", percent=round(100 * self.likeness))
            bar = Box(left, box.bottom - 28, box.width - 64, 6)
            painter.box(bar, theme.rule, 0.6 * alpha, radius=3)
            share = bar._replace(width=max(bar.width * self.likeness * min(written - 1, 1), 6))
            painter.box(share, theme.text, alpha, radius=3)
        colour = theme.muted if self.likeness is None else theme.text
        alpha *= min(2 * (written - 1), 1)
        painter.text(foot, left, box.bottom - 56, BODY, colour, alpha, align="left")

    def draw_notes(
        self, painter: Painter, stage: Stage, frame: Frame, until_ms: float, at_ms: float | None
    ) -> None:
        """Paint the notes that are written by `until_ms`. Those just heard at `at_ms` swell."""
        times_ms = self.table.time_ms[self.table.time_ms <= until_ms]
        # Writing runs some ten times as fast as the music.
        age_ms = (until_ms - times_ms) / 10 if at_ms is None else at_ms - times_ms
        fresh = np.where(age_ms < 0, 0, np.clip(1 - age_ms / _BLOOM_MS, 0, 1))
        x, y = self.page.place(frame, times_ms)
        sizes = frame.note_size * (1 + 0.7 * fresh**2)
        draw_notes(painter, stage.theme, self.table.code[: len(x)], x, y, sizes, seeds=times_ms)


def cards_of(result: Result, song: Song) -> list[Card]:
    drummed, written, unaided = result.drummed, result.written, result.unaided
    rest = Page(song.timing, result.rest)
    cards = [Card("yours", Page(song.timing, drummed.span), drummed.chart.notes)]
    if not unaided:
        return [*cards[: bool(drummed.chart.notes)], Card("its_own", rest, written.notes)]
    cards.append(Card("with_you", rest, *written))
    return [*cards, Card("without_you", rest, *unaided)]


class Audition:
    """Plays the song with one card's notes. Changing between cards keeps the place."""

    def __init__(self, stage: Stage, song: Song) -> None:
        self.card: Card | None = None
        self._mixer, self._song = stage.mixer, song
        self._programme: list[tuple[Card, Span]] = []
        self._span = Span(0, 0)

    def play(self, *programme: tuple[Card, Span]) -> None:
        """Play stretches of cards, one after another."""
        (self.card, span), *self._programme = programme
        from_ms, until_ms = span.start_ms - _LEAD_MS, span.end_ms
        self._mixer.play(self._song.playback, from_ms, until_ms, fade_ms=_FADE_MS)
        self._cue(self.card)
        self._span = span

    def choose(self, card: Card) -> None:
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

    def _cue(self, card: Card) -> None:
        hits = (note for note in card.notes if note.kind.is_hit)
        self._mixer.schedule([Cue(note.time_ms, Sound(note.kind.value)) for note in hits])
