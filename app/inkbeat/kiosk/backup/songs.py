"""Restoring songs, without undoing a removal, a correction or the end of sharing."""

from pathlib import Path

from inkbeat.files import write_durably
from inkbeat.kiosk.backup.file_restorer import FileRestorer
from inkbeat.kiosk.backup.progress import OnProgress, reporting
from inkbeat.kiosk.library import Library, Song
from inkbeat.kiosk.store.decisions import DecisionLog


def restore_songs(files: FileRestorer, on_progress: OnProgress) -> None:
    """Call once the backup's decisions are in the data folder's log."""
    saved, library = Library(files.unpacked), Library(files.data_folder)
    decisions = DecisionLog(files.data_folder).latest().values()
    outcomes = {each.name: each.outcome for each in decisions if each.subject == "song"}
    for mark in saved.folder.glob(saved.removal_mark("*").name):
        if outcomes.get(mark.stem, "deleted") == "deleted":
            files.restore(mark)
            if mark.stem in library.ids():  # A new machine has installed it by itself.
                library.remove(mark.stem)
    for song_id in reporting(saved.ids(), "Restoring songs", on_progress):
        decided = outcomes.get(song_id)
        if decided == "deleted" or library.removal_mark(song_id).exists():
            continue
        # The importer deletes a folder that has no record yet, unless the song is locked.
        with library.lock(song_id):
            _restore_song(files, song_id, decided)


def _restore_song(files: FileRestorer, song_id: str, decided: str | None) -> None:
    saved, library = Library(files.unpacked), Library(files.data_folder)
    old, live, paths = saved.find(song_id), library.find(song_id), saved.files_of(song_id)
    is_shared = _is_shared(old, live, decided)
    if old and old.free_to_share != is_shared:
        record = old.record.model_copy(update={"free_to_share": is_shared})
        write_durably(paths.record_file, record.model_dump_json().encode())
    kept = set[Path]()
    if live and not (old and _has_more(old, live)):
        # These follow staff's corrections.
        changeable = (live.record_file, live.cover_file, *live.written_chart_files())
        kept = {path for path in changeable if path.exists() and path.stat().st_size}
        kept |= set() if live.cover else {live.cover_file}
    # The record comes after the files that it names.
    for path in sorted(paths.folder.rglob("*"), key=lambda path: path == paths.record_file):
        if path.is_file() and files.data_folder / path.relative_to(files.unpacked) not in kept:
            files.restore(path)
    if live and live.free_to_share != is_shared:
        library.mark_free_to_share(song_id, is_shared)


def _has_more(old: Song, live: Song) -> bool:
    """Whether the backup's has what staff cannot take away, so that the live one was added anew."""
    has_more_charts = {*live.record.imported} < {*old.record.imported}
    return has_more_charts or old.record.title_is_corrected > live.record.title_is_corrected


def _is_shared(old: Song | None, live: Song | None, decided: str | None) -> bool:
    if live and not live.free_to_share:
        return False
    if decided:
        return decided == "shared" or (decided == "added" and bool(old and old.built_in))
    # Release 0.1.0 kept no log. Its staff shared a song on purpose, unless it is built in.
    return bool((live and not live.built_in) or not old or old.free_to_share)
