"""A document as bytes: two lines of JSON, then its rows as they lie in memory."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache

import numpy as np

from inkbeat.chart.editing.document import ChartDocument, EditCounts, NoteProposal
from inkbeat.chart.editing.note_array import KINDS, NOTE_DTYPE, NoteAuthor
from inkbeat.chart.formats.stored import chart_from_json, chart_to_json
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.errors import InputError

VERSION = 1


@dataclass
class DraftSummary:
    """What is known of a draft without opening it."""

    song_id: str
    title: str
    cursor_ms: float = 0.0
    notes: int = 0
    is_edited: bool = False
    is_stored: bool = False
    """Whether the chart, as it stands, is among the finished works."""


def draft_bytes(document: ChartDocument, label: DraftSummary) -> bytes:
    head = {
        "version": VERSION,
        "label": asdict(label) | {"notes": len(document.rows)},
        "turn": document.turn,
        "tally": asdict(document.tally),
    }
    lines = (json.dumps(head).encode(), _frame_line(document.frame), document.rows.data)
    return b"\n".join(lines)


@lru_cache(maxsize=1)
def _frame_line(frame: Chart) -> bytes:
    """Few edits change the frame, which may hold thousands of scroll speeds."""
    return chart_to_json(frame).encode()


def read_summary(data: bytes) -> DraftSummary:
    """Raises `InputError` for a damaged draft or a later release's, as `read_draft` does."""
    try:
        head = json.loads(data.partition(b"\n")[0])
        if head["version"] <= VERSION:
            return DraftSummary(**head["label"])
    except (KeyError, TypeError, ValueError):
        raise InputError("this draft is damaged") from None
    raise InputError("this draft was saved by a newer Inkbeat")


def read_draft(data: bytes) -> tuple[ChartDocument, DraftSummary]:
    label = read_summary(data)
    try:
        head_text, frame_text, body = data.split(b"\n", 2)
        head, rows = json.loads(head_text), np.frombuffer(body, NOTE_DTYPE)
        turn = head["turn"] and NoteProposal(Span(*head["turn"][0]), head["turn"][1])
        is_whole = (
            len(rows) == label.notes
            and (rows["kind"] < len(KINDS)).all()
            and (rows["author"] <= max(NoteAuthor)).all()
            and (np.diff(rows["time_ms"]) >= 0).all()
        )
        if is_whole:
            document = ChartDocument(chart_from_json(frame_text), rows, turn)
            document.tally = EditCounts(**head["tally"])
            return document, label
    except (LookupError, TypeError, ValueError):
        pass
    raise InputError("this draft is damaged")
