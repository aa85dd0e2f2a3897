"""Finished charts as `.osz` files in the data folder, written by a process of their own."""

import contextlib
import logging
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from inkbeat.chart.formats import safe_file_name, write_charts
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.errors import InputError
from inkbeat.kiosk.exports.game_audio import game_audio
from inkbeat.processes import ChildProcess

_log = logging.getLogger(__name__)

FOLDER = "exports"
MAX_FILES = 200
"""Each holds its song's audio, so the oldest are deleted. Their charts stay among the works."""
_LIMIT_S = 300.0
_NICENESS = 10
_EXECUTOR = ThreadPoolExecutor(1, "export")


def export_path(data_folder: Path, title: str, made_s: float, work_id: str) -> Path:
    made = time.strftime("%Y-%m-%d %H.%M", time.localtime(made_s))
    return data_folder / FOLDER / safe_file_name(f"{made} {work_id[:8]} {title[:40]}", ".osz")


def start_export(chart_set: bytes, audio: Path, path: Path) -> Future[bool]:
    """Write a stored chart with its audio in the background. The result is whether it worked."""
    return _EXECUTOR.submit(_export_in_child, chart_set, audio, path)


def _export_in_child(chart_set: bytes, audio: Path, path: Path) -> bool:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    try:
        with contextlib.closing(ChildProcess(__name__, audio, path, **pipes)) as process:
            process.set_niceness(_NICENESS)
            _, errors = process.communicate(chart_set, _LIMIT_S)
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    else:
        if process.returncode == 0:
            return True
        cause = errors.decode(errors="replace").strip()
    _log.warning("%s could not be written: %s", path.name, cause)
    return False


def _write(audio: Path, path: Path) -> None:
    with game_audio(audio) as sound:
        write_charts(set_from_json(sys.stdin.buffer.read()), path, audio=sound, force=True)
    ours = sorted(path.parent.glob("????-??-?? ??.?? *.osz"))
    for old in ours[:-MAX_FILES]:
        if old != path:
            with contextlib.suppress(OSError):
                old.unlink()


if __name__ == "__main__":
    try:
        _write(*map(Path, sys.argv[1:]))
    except (InputError, OSError) as error:
        sys.exit(str(error))
