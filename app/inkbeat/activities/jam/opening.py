"""Which part of a jammed chart the visitor drummed, for the editor to go on learning from."""

from dataclasses import dataclass

from inkbeat.chart.notes import Span


@dataclass
class DrummedSpans:
    """Kept by the visit."""

    song_id: str = ""
    spans: tuple[Span, ...] = ()

    def of(self, song_id: str) -> tuple[Span, ...]:
        return self.spans if song_id == self.song_id else ()
