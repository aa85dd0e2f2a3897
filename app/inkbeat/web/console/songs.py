"""The Songs page: uploading, sharing, correcting and removing songs."""

import tempfile
import time
from pathlib import Path, PureWindowsPath
from typing import IO, Any

from flask import Flask, Request, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename
from werkzeug.datastructures import FileStorage

from inkbeat.audio.container import AUDIO_SUFFIXES
from inkbeat.errors import InputError
from inkbeat.files import replacing
from inkbeat.kiosk.library.catalogue import MAX_TITLE_LENGTH
from inkbeat.kiosk.library.covers import PICTURE_SUFFIXES
from inkbeat.kiosk.library.disk_quota import DiskQuotaError, check_disk_quota, songs_that_fit
from inkbeat.kiosk.library.inbox.results import recent_results
from inkbeat.kiosk.library.inbox_files import delivery, is_hidden, waiting_files
from inkbeat.kiosk.library.removal import removal_warning
from inkbeat.kiosk.library.sources import SUFFIXES
from inkbeat.web.console.responses import confirm_change
from inkbeat.web.services import WebServices

UPLOAD_LIMIT_BYTES = 500_000_000
_STEM_LIMIT_BYTES = 200
_NEWS_S = 600
_WHAT_TO_SEND = "Send music such as MP3, a video, or an .osz, .osu, .tja or .zip file."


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

    def done(notice: str, song_id: str = "") -> ResponseReturnValue:
        """Go back to the list, and to the song that was changed."""
        return confirm_change(notice, f"/songs?open={song_id}#open" if song_id else "/songs")

    @app.get("/songs")
    def song_list() -> str:
        return render_template(
            "songs.html",
            songs=library.all_songs(),
            waiting=[file.name for file in waiting_files(library.inbox)],
            disk_is_full=library.disk_full_mark.exists(),
            fitting=songs_that_fit(services.data_folder),
            refused=library.refused(),
            has_leftovers=library.leftover_folder.exists(),
            results=recent_results(library),
            news_since_s=time.time() - _NEWS_S,
            faults=library.faults(),
            warnings={
                song_id: removal_warning(count)
                for song_id, count in services.store.works.charts_by_song().items()
            },
            title_length=MAX_TITLE_LENGTH,
            limit_bytes=UPLOAD_LIMIT_BYTES,
        )

    @app.post("/songs")
    def upload() -> ResponseReturnValue:
        sent = [file for file in request.files.getlist("files") if file.filename]
        count, left_out = _deliver(sent or abort(400, "Choose at least one file."), library.inbox)
        notice = f"{'One file has' if count == 1 else f'{count} files have'} arrived."
        if left_out:
            notice += f" Left out, as not a song, chart or picture: {', '.join(left_out)}."
        return done(f"{notice} This page will say what became of each song.")

    @app.get("/songs/<song_id>/cover")
    def cover(song_id: str) -> ResponseReturnValue:
        song = library.find(song_id)
        if not (song and song.cover and song.cover.is_file()):
            abort(404, "This song has no picture.")
        return send_file(song.cover.absolute(), max_age=86400)

    @app.post("/songs/waiting/delete")
    def discard_waiting() -> ResponseReturnValue:
        library.discard_waiting()
        return done("The waiting files are deleted.")

    @app.post("/songs/refused/delete")
    def discard_refused() -> ResponseReturnValue:
        library.discard_refused()
        return done("The refused and unused files are deleted.")

    @app.post("/songs/<song_id>/remove")
    def remove_song(song_id: str) -> ResponseReturnValue:
        song = library.find(song_id)
        if song_id not in library.ids():
            abort(404, "There is no such song.")
        library.remove(song_id)
        return done(f"“{song.title[:80]}” is removed." if song else "The damaged song is removed.")

    @app.post("/songs/<song_id>/<any(share, keep, shift, reset, title, uncover):action>")
    def change_song(song_id: str, action: str) -> ResponseReturnValue:
        song = library.find(song_id) or abort(404, "There is no such song.")
        title = song.title[:80]
        if action == "title":
            library.set_title(song.id, request.form["title"], request.form.get("artist"))
            return done(f"The title is saved: “{request.form['title'].strip()[:80]}”.", song.id)
        if action == "uncover":
            library.remove_cover(song.id)
            return done(f"The picture of “{title}” is removed.", song.id)
        if action == "shift":
            library.shift_downbeat(song.id, 1)
            return done(f"The bars of “{title}” now start one beat later.", song.id)
        if action == "reset":
            library.set_timing(song.id, None)
            return done(f"“{title}” is back to the timing that Inkbeat found.", song.id)
        library.mark_free_to_share(song.id, action == "share")
        return done(f"“{title}” is {'' if action == 'share' else 'not '}free to share.", song.id)


def _deliver(sent: list[FileStorage], inbox: Path) -> tuple[int, list[str]]:
    """Put the songs, charts and pictures in the inbox. Return their count and the others' names."""
    # It takes both kinds of slash for folders.
    paths = [PureWindowsPath(file.filename or "") for file in sent]
    songs = [path for path in paths if path.suffix.lower() in SUFFIXES]
    pictures = [path for path in paths if path.suffix.lower() in PICTURE_SUFFIXES]
    if not songs:
        advice = "Send a picture together with its song." if pictures else _WHAT_TO_SEND
        raise InputError(f"{paths[0].name} is not a song or a chart. {advice}")
    is_pair = len(songs) == len(pictures) == 1 and songs[0].suffix.lower() in AUDIO_SUFFIXES
    files: dict[str, FileStorage] = {}
    left_out = []
    for file, path in zip(sent, paths, strict=True):
        name = f"cover{path.suffix.lower()}" if is_pair and path in pictures else _safe_name(path)
        if path not in songs and path not in pictures:
            left_out.append(path.name)
        elif files.setdefault(name, file) is not file:
            raise InputError(f"Two files are called {name}. Send them one after the other.")
    with delivery(inbox) as folder:
        for name, file in files.items():
            with replacing(folder / name) as temporary:
                file.save(temporary)
    return len(files), left_out


def _safe_name(path: PureWindowsPath) -> str:
    stem = sanitize_filename(path.stem, platform="linux", max_len=_STEM_LIMIT_BYTES)
    return f"{'_' * is_hidden(stem)}{stem or 'song'}{path.suffix}"
