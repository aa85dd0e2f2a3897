"""The editor's draft format: two lines of JSON, then the bytes of the note array."""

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
    """A draft's song, cursor and state, which can be read without parsing its chart."""

    song_id: str
    title: str
    cursor_ms: float = 0.0
    notes: int = 0
    is_edited: bool = False
    is_stored: bool = False
    """Whether the chart, as it stands, is among the finished works."""


def draft_bytes(document: ChartDocument, summary: DraftSummary) -> bytes:
    fields = {
        "version": VERSION,
        "label": asdict(summary) | {"notes": len(document.array)},
        "turn": document.proposal,
        "tally": asdict(document.edit_counts),
    }
    lines = (json.dumps(fields).encode(), _header_line(document.header), document.array.data)
    return b"\n".join(lines)


@lru_cache(maxsize=1)
def _header_line(header: Chart) -> bytes:
    """Few edits change the header, which may hold thousands of scroll speeds."""
    return chart_to_json(header).encode()


def read_summary(data: bytes) -> DraftSummary:
    """Raises `InputError` for a damaged draft or a later release's, as `read_draft` does."""
    try:
        fields = json.loads(data.partition(b"\n")[0])
        if fields["version"] <= VERSION:
            return DraftSummary(**fields["label"])
    except (KeyError, TypeError, ValueError):
        raise InputError("this draft is damaged") from None
    raise InputError("this draft was saved by a newer Inkbeat")


def read_draft(data: bytes) -> tuple[ChartDocument, DraftSummary]:
    summary = read_summary(data)
    try:
        first_line, header_text, body = data.split(b"\n", 2)
        fields, rows = json.loads(first_line), np.frombuffer(body, NOTE_DTYPE)
        proposal = fields["turn"] and NoteProposal(Span(*fields["turn"][0]), fields["turn"][1])
        is_whole = (
            len(rows) == summary.notes
            and (rows["kind"] < len(KINDS)).all()
            and (rows["author"] <= max(NoteAuthor)).all()
            and (np.diff(rows["time_ms"]) >= 0).all()
        )
        if is_whole:
            document = ChartDocument(chart_from_json(header_text), rows, proposal)
            document.edit_counts = EditCounts(**fields["tally"])
            return document, summary
    except (LookupError, TypeError, ValueError):
        pass
    raise InputError("this draft is damaged")
