"""Everything that visitors leave behind, in one SQLite file."""

from pathlib import Path

from inkbeat.kiosk.problems import Problems
from inkbeat.kiosk.store.database import Database
from inkbeat.kiosk.store.scores import Score, Scores
from inkbeat.kiosk.store.shelf import Saved, Shelf
from inkbeat.kiosk.store.study import StudyLog, StudyRow
from inkbeat.kiosk.store.visits import Visit, Visits
from inkbeat.kiosk.store.works import Work, Works
from inkbeat.kiosk.writer import Writer

__all__ = ["Saved", "Score", "Store", "StudyRow", "Visit", "Work"]


class Store:
    """Safe to use from several threads and processes. Times are on `time.time()`.

    A fault of the disk raises nothing and shows in `problems`, because the display must go on.
    Commands pass `strict`, so that an unreadable database is an `InputError`, not an empty one.
    """

    def __init__(self, data_folder: Path, *, strict: bool = False) -> None:
        self.problems = Problems()
        self.writer = Writer(self.problems)
        self.database = Database(data_folder, self.writer, self.problems, strict=strict)
        self.works = Works(self.database)
        self.drafts = Shelf(self.database, "drafts")
        self.styles = Shelf(self.database, "styles")
        self.visits = Visits(self.database)
        self.scores = Scores(self.database)
        self.study = StudyLog(self.database)

    def flush(self, timeout_s: float = 10.0) -> bool:
        """Wait for the background writes, and return whether they all reached the disk."""
        return self.writer.flush(timeout_s)

    def close(self) -> bool:
        saved = self.writer.close()
        self.database.close()
        return saved

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
