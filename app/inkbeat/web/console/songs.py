"""The Songs page: uploading, sharing, correcting and removing songs."""

import tempfile
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from flask import Flask, Request, abort, render_template, request
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename
from werkzeug.datastructures import FileStorage

from inkbeat.errors import InputError
from inkbeat.files import replacing
from inkbeat.kiosk.library.disk_quota import DiskQuotaError, check_disk_quota, songs_that_fit
from inkbeat.kiosk.library.inbox_files import delivery, is_hidden, waiting_files
from inkbeat.kiosk.library.sources import SUFFIXES
from inkbeat.web.console.responses import confirm_change
from inkbeat.web.services import WebServices

UPLOAD_LIMIT_BYTES = 500_000_000
_STEM_LIMIT_BYTES = 200


def register(app: Flask, services: WebServices) -> None:
    library = services.library

    class SpooledOnDisk(Request):
        def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
            """Spool on the data disk, since /tmp is often in memory, and leave space for works."""
            size_bytes = self.content_length or UPLOAD_LIMIT_BYTES
            try:
                check_disk_quota(services.data_folder, 2 * size_bytes)
            except DiskQuotaError as error:  # The form parser would swallow a `ValueError`.
                abort(409, f"{error}.")
            return tempfile.TemporaryFile(dir=services.data_folder)

    app.request_class = SpooledOnDisk

    done = partial(confirm_change, path="/songs")

    @app.get("/songs")
    def song_list() -> str:
        return render_template(
            "songs.html",
            songs=library.all_songs(),
            waiting=[file.name for file in waiting_files(library.inbox)],
            disk_is_full=library.disk_full_mark.exists(),
            fitting=songs_that_fit(services.data_folder),
            refused=library.refused(),
            suffixes=sorted(SUFFIXES),
            limit_bytes=UPLOAD_LIMIT_BYTES,
        )

    @app.post("/songs")
    def upload() -> ResponseReturnValue:
        files = [file for file in request.files.getlist("files") if file.filename]
        _deliver(files or abort(400, "Choose at least one file."), library.inbox)
        count = "One file has" if len(files) == 1 else f"{len(files)} files have"
        return done(f"{count} arrived. Songs are listed once Inkbeat has listened to them.")

    @app.post("/songs/waiting/delete")
    def discard_waiting() -> ResponseReturnValue:
        library.discard_waiting()
        return done("The waiting files are deleted.")

    @app.post("/songs/refused/delete")
    def discard_refused() -> ResponseReturnValue:
        library.discard_refused()
        return done("The refused files are deleted.")

    @app.post("/songs/<song_id>/<any(share, keep, shift, remove):action>")
    def change_song(song_id: str, action: str) -> ResponseReturnValue:
        song = library.find(song_id) or abort(404, "There is no such song.")
        title = song.title[:80]
        if action == "remove":
            library.remove(song.id)
            return done(f"“{title}” is removed.")
        if action == "shift":
            library.shift_downbeat(song.id, 1)
            return done(f"The bars of “{title}” now start one beat later.")
        library.mark_free_to_share(song.id, action == "share")
        return done(f"“{title}” is {'' if action == 'share' else 'not '}free to share.")


def _deliver(files: list[FileStorage], inbox: Path) -> None:
    names = [_safe_name(file.filename or "") for file in files]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two files are called {twice}. Send them one after the other.")
    with delivery(inbox) as folder:
        for file, name in zip(files, names, strict=True):
            with replacing(folder / name) as temporary:
                file.save(temporary)


def _safe_name(sent: str) -> str:
    path = PureWindowsPath(sent)  # It takes both kinds of slash for folders.
    if path.suffix.lower() not in SUFFIXES:
        allowed = ", ".join(sorted(SUFFIXES))
        raise InputError(f"{path.name} is not a song or a chart. These are: {allowed}.")
    stem = sanitize_filename(path.stem, platform="linux", max_len=_STEM_LIMIT_BYTES)
    return f"{'_' * is_hidden(stem)}{stem or 'song'}{path.suffix}"
