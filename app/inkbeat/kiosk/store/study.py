"""The logs of study sessions, under participant numbers."""

import json
import time
import uuid
from collections.abc import Mapping
from typing import Any, NamedTuple

from inkbeat.kiosk.store.database import Database


class StudyRow(NamedTuple):
    """One logged event of a study, as a JSON object."""

    participant: int
    logged_s: float
    fields: dict[str, Any]


class StudyTable:
    """The logged rows of every study, by study name and participant number."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, study: str, participant: int, fields: Mapping[str, Any]) -> None:
        """Save one JSON object in the background."""
        row = (uuid.uuid4().hex, study, participant, time.time(), json.dumps(dict(fields)))
        change = "INSERT OR IGNORE INTO study_rows VALUES (?, ?, ?, ?, ?)"
        self._database.queue("study_rows", row[0], (study, participant), (change, row))

    def rows(self, study: str, participant: int | None = None) -> list[StudyRow]:
        """Return the saved rows, by participant and then in the order they were logged."""
        rows = self._database.read(
            "SELECT participant, logged_s, fields FROM study_rows "
            "WHERE study = ?1 AND (?2 IS NULL OR participant = ?2) ORDER BY participant, rowid",
            study,
            participant,
        )
        return [StudyRow(number, logged_s, json.loads(text)) for number, logged_s, text in rows]

    def next_participant(self, study: str) -> int:
        """Return the number after the highest so far, starting from 1."""
        waiting = [n for name, n in self._database.waiting("study_rows").values() if name == study]
        rows = self._database.read("SELECT max(participant) FROM study_rows WHERE study = ?", study)
        return 1 + max([0, *waiting, *(row[0] or 0 for row in rows)])
