"""CSV files for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from inkbeat.files import write_durably


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Path:
    write_durably(path, csv_bytes(header, rows))
    return path


def csv_bytes(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """Return a table that Excel reads as UTF-8, and in which no text can become a formula."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(header)
    table.writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _escape_formula(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell
