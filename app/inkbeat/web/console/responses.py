"""Responses that several pages give: a CSV download, and a redirect after a change."""

import io
import logging
import time
from collections.abc import Iterable, Sequence

from flask import Response, flash, redirect, send_file
from flask.typing import ResponseReturnValue

from inkbeat.kiosk.exports.csv_tables import csv_bytes

log = logging.getLogger(__name__)


def confirm_change(notice: str, path: str) -> ResponseReturnValue:
    """Log what staff have done, and send them to `path`, where the notice is shown."""
    log.info("Staff: %s", notice)
    flash(notice)
    return redirect(path, 303)


def csv_response(name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Response:
    return send_file(io.BytesIO(csv_bytes(header, rows)), "text/csv", True, name)


def spreadsheet_time(time_s: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time_s))
