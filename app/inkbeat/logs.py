"""Logging: to the journal or stderr, and to a small file that the console can show.

The file is there because an unprivileged service may not read the journal.
"""

import json
import logging
import os
import queue
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from typing import NamedTuple

FOLDER_NAME = "logs"
FILE_LIMIT_BYTES = 256_000


class LogLine(NamedTuple):
    """One line of a program's log file."""

    time_s: float
    level: str
    program: str
    text: str


@contextmanager
def logging_as(program: str, data_folder: Path) -> Iterator[None]:
    """Send this process's log through a thread, so that logging never waits for the disk."""
    handlers = [_journal_or_stderr(program)]
    with suppress(OSError):
        handlers.append(_LogFile(data_folder / FOLDER_NAME, program))
    lines: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    thread = QueueListener(lines, *handlers, respect_handler_level=True)
    queue_handler = QueueHandler(lines)
    logging.getLogger("inkbeat").setLevel(logging.INFO)
    logging.getLogger().addHandler(queue_handler)
    thread.start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(queue_handler)
        thread.stop()
        for handler in handlers:
            with suppress(OSError):
                handler.close()


def recent_logs(data_folder: Path, limit: int = 200) -> list[LogLine]:
    """Return the latest lines of every program, newest first, without repeats in a row."""
    lines = []
    for path in (data_folder / FOLDER_NAME).glob("*.log*"):
        with suppress(OSError):
            for text in path.read_bytes().splitlines()[-limit:]:
                # A power cut or a full disk may have left half a line.
                with suppress(ValueError, TypeError):
                    lines.append(LogLine(*json.loads(text)))
    runs = groupby(sorted(lines, reverse=True), key=lambda line: line.text)
    return [next(run) for _, run in runs][:limit]


class _LogFile(RotatingFileHandler):
    def __init__(self, folder: Path, program: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        super().__init__(folder / f"{program}.log", maxBytes=FILE_LIMIT_BYTES, backupCount=1)
        self._program = program

    def format(self, record: logging.LogRecord) -> str:
        return json.dumps([record.created, record.levelname, self._program, record.getMessage()])

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported elsewhere, and the journal still has the line."""


def _journal_or_stderr(program: str) -> logging.Handler:
    # Terminals inherit JOURNAL_STREAM too; systemd says to compare it with the stream itself.
    stream = os.fstat(2)
    if os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}":
        from systemd.journal import JournalHandler

        journal: logging.Handler = JournalHandler(SYSLOG_IDENTIFIER=f"inkbeat-{program}")
        return journal
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    return handler
