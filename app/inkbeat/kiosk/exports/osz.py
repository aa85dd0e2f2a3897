"""Finished charts as `.osz` files in the data folder, written by a process of their own."""

import contextlib
import logging
import os
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from inkbeat.chart.formats import safe_file_name, write_charts
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.errors import InputError
from inkbeat.kiosk.exports.game_audio import game_audio

log = logging.getLogger(__name__)

FOLDER = "exports"
MOST_FILES = 200
"""Each holds its song's audio, so the oldest make way. Their charts stay among the works."""
_LONGEST_S = 300.0
_WAITER = ThreadPoolExecutor(1, "export")


def export_path(data_folder: Path, title: str, made_s: float, work_id: str) -> Path:
    made = time.strftime("%Y-%m-%d %H.%M", time.localtime(made_s))
    return data_folder / FOLDER / safe_file_name(f"{made} {work_id[:8]} {title[:40]}", ".osz")


def start_export(chart_set: bytes, audio: Path, path: Path) -> Future[bool]:
    """Write a stored chart with its audio in the background. The result is whether it worked."""
    return _WAITER.submit(_run, chart_set, audio, path)


def _run(chart_set: bytes, audio: Path, path: Path) -> bool:
    command = [sys.executable, "-m", __name__, str(audio), str(path)]
    try:
        done = subprocess.run(
            command, input=chart_set, capture_output=True, timeout=_LONGEST_S, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    else:
        if done.returncode == 0:
            return True
        cause = done.stderr.decode(errors="replace").strip()
    log.warning("%s could not be written: %s", path.name, cause)
    return False


def _write(audio: Path, path: Path) -> None:
    with game_audio(audio) as sound:
        write_charts(set_from_json(sys.stdin.buffer.read()), path, audio=sound, force=True)
    ours = sorted(path.parent.glob("????-??-?? ??.?? *.osz"))
    for old in ours[:-MOST_FILES]:
        if old != path:
            with contextlib.suppress(OSError):
                old.unlink()


if __name__ == "__main__":
    os.nice(10)
    try:
        _write(*map(Path, sys.argv[1:]))
    except (InputError, OSError) as error:
        sys.exit(str(error))
