"""The child process that installs, adds and renews songs, and exits when none is left to do."""

import logging
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inkbeat.errors import InputError
from inkbeat.kiosk.library.analysis import update_analysis
from inkbeat.kiosk.library.builtin import built_in_ids, install_built_in
from inkbeat.kiosk.library.catalogue import Library
from inkbeat.kiosk.library.crash_counter import CrashCounter
from inkbeat.kiosk.library.disk_quota import DiskQuotaError
from inkbeat.kiosk.library.inbox import StillCopyingError, empty_inbox
from inkbeat.kiosk.library.installing import remove_partial_files
from inkbeat.logs import logging_as
from inkbeat.partner.song_analysis import analysis_version

_log = logging.getLogger(__package__)


def keep(library: Library) -> bool:
    """Do all that is due, and return whether all of it went well."""
    attempts = CrashCounter(library)
    library.inbox.mkdir(parents=True, exist_ok=True)
    with library.lock("keeper.lock"):
        try:
            remove_partial_files(library)
            return _work(library, attempts)
        finally:
            attempts.end()


def _work(library: Library, attempts: CrashCounter) -> bool:
    failed: dict[str, Exception] = {}

    def run(name: str, job: Callable[[], object]) -> None:
        try:
            job()
        except (InputError, OSError, StillCopyingError) as error:
            _log.warning("%s: %s", name, error)
            failed[name] = error
        except Exception as error:
            _log.exception("%s could not be prepared", name)
            failed[name] = error
        attempts.end()

    for song_id in built_in_ids(library):
        if not library.files_of(song_id).record_file.exists():
            run(song_id, partial(install_built_in, library, song_id))
    # The inbox is looked at between songs, since renewing a large library takes a long time.
    while True:
        if "The inbox" not in failed:
            run("The inbox", partial(empty_inbox, library, attempts))
        model = analysis_version()
        due = [s for s in library.all_songs() if s.id not in failed and not s.is_current(model)]
        if not due:
            if any(isinstance(error, DiskQuotaError) for error in failed.values()):
                library.no_room_mark.touch()
            else:
                library.no_room_mark.unlink(missing_ok=True)
            return not failed
        # What staff have just corrected comes first, and what has crashed before comes last.
        song = min(due, key=lambda song: (attempts.count(song.id), song.is_current()))
        attempts.begin(song.id)
        run(song.id, partial(update_analysis, library, song.id))


def main() -> None:
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    library = Library(Path(sys.argv[1]))
    with logging_as("songs", library.data_folder):
        try:
            sys.exit(0 if keep(library) else 1)
        except (InputError, OSError) as error:
            _log.warning("Songs cannot be prepared: %s", error)
            sys.exit(1)


if __name__ == "__main__":
    main()
