"""The report of the canvas study: every move, as a CSV file."""

from collections.abc import Iterator
from pathlib import Path

from inkbeat.activities.study.canvas import COLUMNS, STUDY_NAME
from inkbeat.kiosk.exports.csv_tables import write_csv
from inkbeat.kiosk.store import Store


def write(store: Store, folder: Path) -> Iterator[Path]:
    if rows := store.study.rows(STUDY_NAME):
        table = ([row.participant, *map(row.fields.get, COLUMNS)] for row in rows)
        yield write_csv(folder / "canvas-study.csv", ("participant", *COLUMNS), table)
