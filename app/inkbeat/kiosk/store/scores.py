"""The scores and replays of played rounds."""

import time
import uuid
from datetime import date, datetime, timedelta
from typing import NamedTuple

from inkbeat.kiosk.store.database import Database


class Score(NamedTuple):
    """The stored points, accuracy and best combo of one round."""

    id: str
    song_id: str
    level: str
    points: int
    accuracy: float
    combo: int
    played_s: float


class ScoreTable:
    """The scores of all rounds, with their replays and each day's best."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self,
        song_id: str,
        level: str,
        *,
        points: int,
        accuracy: float,
        combo: int,
        replay: bytes,
        played_s: float | None = None,
    ) -> Score:
        """Save in the background. `best_of_day` and `replay` show the score at once."""
        played_s = time.time() if played_s is None else played_s
        # SQLite would store numpy's integers as blobs.
        numbers = (int(points), float(accuracy), int(combo), played_s)
        score = Score(uuid.uuid4().hex, song_id, level, *numbers)
        change = "INSERT OR IGNORE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._database.queue("scores", score.id, (score, replay), (change, (*score, replay)))
        return score

    def best_of_day(
        self, song_id: str, level: str, *, limit: int = 5, day: date | None = None
    ) -> list[Score]:
        """Return the best of a local calendar day. Of equal scores, the earlier ranks higher."""
        midnight = datetime.combine(day or date.today(), datetime.min.time())
        start_s, end_s = midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()
        scores = {
            score.id: score
            for score, _ in self._database.waiting("scores").values()
            if (score.song_id, score.level) == (song_id, level)
            and start_s <= score.played_s < end_s
        }
        rows = self._database.read(
            f"SELECT {', '.join(Score._fields)} FROM scores WHERE song_id = ? AND level = ? "
            "AND played_s >= ? AND played_s < ? ORDER BY points DESC, played_s LIMIT ?",
            *(song_id, level, start_s, end_s, limit),
        )
        scores |= {row[0]: Score(*row) for row in rows}
        return sorted(scores.values(), key=lambda score: (-score.points, score.played_s))[:limit]

    def replay(self, score_id: str) -> bytes | None:
        if waiting := self._database.waiting("scores").get(score_id):
            return bytes(waiting[1])
        rows = self._database.read("SELECT replay FROM scores WHERE id = ?", score_id)
        return rows[0][0] if rows else None
