"""Answering with a table for a spreadsheet."""

import io
import time
from collections.abc import Iterable, Sequence

from flask import Response, send_file

from inkbeat.kiosk.exports.csv_tables import csv_bytes


def csv_response(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Response:
    return send_file(io.BytesIO(csv_bytes(header, rows)), "text/csv", True, name)


def spreadsheet_time(time_s: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time_s))
