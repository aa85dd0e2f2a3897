"""`inkbeat songs`: the song library."""

import gc
import math
import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inkbeat.allocator import tune_for_command
from inkbeat.errors import InputError

if TYPE_CHECKING:
    from inkbeat.kiosk.library import Library, Song

SongName = Annotated[str, typer.Argument(metavar="SONG", help="A title, or an id or its start.")]

_BPM_RANGE = (30, 400)


def register(app: typer.Typer) -> None:
    songs = typer.Typer(help="Add, list, correct and remove songs.", rich_markup_mode=None)
    songs.command("add")(add)
    songs.command("list")(list_songs)
    songs.command("remove")(remove)
    songs.command("correct")(correct)
    songs.command("share")(share)
    app.add_typer(songs, name="songs")


def add(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Audio, .osu, .osz, .tja or .zip files, or folders.", readable=False),
    ] = None,
    built_in: Annotated[
        bool, typer.Option("--built-in", help="Install the built-in songs, even removed ones.")
    ] = False,
) -> None:
    """Add songs and charts. Duplicates are skipped, and a bad file does not stop the rest."""
    if not paths and not built_in:
        raise InputError("name the files or folders to add")
    tune_for_command()
    library = _library()
    if built_in:
        from inkbeat.kiosk.library.builtin import restore_built_in

        typer.echo(f"{len(restore_built_in(library))} built-in songs are installed.")
    if paths and not _add_with_progress(library, paths):
        raise typer.Exit(1)
    gc.freeze()


def list_songs() -> None:
    """List the songs."""
    library = _library()
    songs, faults = library.all_songs(), library.faults()
    width = max((len(song.id) for song in songs), default=0)
    if songs:
        typer.echo(f"{'id':{width}}  length     BPM  charts      song")
    else:
        typer.echo("There are no songs yet. Add some with: inkbeat songs add FILE_OR_FOLDER")
    for song in songs:
        minutes, seconds = divmod(round(song.duration_ms / 1000), 60)
        bpm = song.timing.tempo_at(song.chorus.start_ms).bpm
        charts = f"{len(song.record.imported)} imported" if song.record.imported else "partner"
        name, remarks = _full_name(song), _remarks(song, faults.get(song.id, ""))
        line = f"{song.id:{width}}  {minutes:3}:{seconds:02}  {bpm:6.2f}  {charts:10}  {name}"
        typer.echo(_printable(line + "".join(f"  [{remark}]" for remark in remarks)))
    for song_id in library.unreadable():
        typer.echo(f"{song_id}: its record is damaged or from a later release", err=True)


def remove(
    names: Annotated[list[str], typer.Argument(metavar="SONG...")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask if visitors charted it.")] = False,
) -> None:
    """Remove songs, by title or id. Visitors' charts are kept, but have no music without it."""
    from inkbeat.kiosk.library.removal import removal_warning
    from inkbeat.kiosk.store import Store

    library = _library()
    titles = {name: name for name in library.unreadable() if name in names}
    songs = [_find_song(library, name) for name in names if name not in titles]
    with Store(library.data_folder) as store:
        charts = store.works.charts_by_song()
    for song_id, title in (titles | {song.id: song.title for song in songs}).items():
        if charts[song_id]:
            typer.echo(_printable(f"{title}: {removal_warning(charts[song_id])}"), err=True)
            if sys.stdin.isatty() and not (yes or typer.confirm("Remove it?")):
                continue
        library.remove(song_id)
        typer.echo(_printable(f"Removed {title}."))


def correct(
    name: SongName,
    shift: Annotated[int, typer.Option(help="Move the bar lines later by this many beats.")] = 0,
    bpm: Annotated[float | None, typer.Option(help="The tempo.")] = None,
    offset: Annotated[float | None, typer.Option(help="The time of any bar line, in ms.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the timing found.")] = False,
    title: Annotated[str | None, typer.Option(help="The title.")] = None,
    artist: Annotated[str | None, typer.Option(help="The artist.")] = None,
) -> None:
    """Correct a song's title, or its timing, after which the partner writes its charts again."""
    from inkbeat.chart.timing import Timing
    from inkbeat.commands._options import check_range

    steady = bpm is not None or offset is not None
    renames = title is not None or artist is not None
    if [bool(shift), steady, reset, renames].count(True) != 1:
        raise InputError("give --shift, or --bpm and --offset, or --reset, or --title and --artist")
    check_range("--bpm", bpm, *_BPM_RANGE)
    library = _library()
    song = _find_song(library, name)
    if renames:
        library.set_title(song.id, song.title if title is None else title, artist)
        typer.echo(_printable(f"{song.title} is now {_full_name(_find_song(library, song.id))}."))
        return
    if offset is not None and not (math.isfinite(offset) and abs(offset) <= song.duration_ms):
        raise InputError(f"--offset must lie within the song's {song.duration_ms:.0f} ms")

    from inkbeat.kiosk.library.analysis import find_downbeat_ms, update_analysis

    if shift:
        library.shift_downbeat(song.id, shift)
    elif reset:
        library.set_timing(song.id, None)
    else:
        bpm = song.timing.tempos[0].bpm if bpm is None else bpm
        offset = find_downbeat_ms(song, bpm) if offset is None else offset
        library.set_timing(song.id, Timing.steady(bpm, offset))
    update_analysis(library, song.id)
    tempo = _find_song(library, song.id).timing.tempos[0]
    typer.echo(_printable(f"{song.title}: {tempo.bpm:g} BPM, a bar at {tempo.time_ms:.0f} ms."))


def share(
    name: SongName,
    stop: Annotated[bool, typer.Option("--stop", help="Take the mark away.")] = False,
) -> None:
    """Mark a song as free to share, so that visitors take its audio home with their chart."""
    library = _library()
    song = _find_song(library, name)
    library.mark_free_to_share(song.id, not stop)
    typer.echo(_printable(f"{song.title} is {'not ' * stop}free to share."))


def _add_with_progress(library: "Library", paths: list[Path]) -> bool:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
    from rich.progress import TimeRemainingColumn as TimeLeft

    from inkbeat.kiosk.library.adding import AddOutcome, AddResult, add_files, gather
    from inkbeat.kiosk.library.disk_quota import DiskQuotaError
    from inkbeat.kiosk.library.installing import remove_partial_files

    files, others = gather(paths)
    waiting, results = set(files), Counter[AddResult]()
    console = Console()
    columns = (BarColumn(), TaskProgressColumn(), TimeLeft(), TextColumn("{task.description}"))
    columns[-1].markup = False

    def report(outcome: AddOutcome) -> None:
        results[outcome.result] += 1
        waiting.difference_update(outcome.files)
        progress.update(task, completed=len(files) - len(waiting))
        if outcome.result is AddResult.FAILED:
            print(_printable(f"inkbeat: {outcome.message}"), file=sys.stderr, flush=True)
        else:
            done = f"[{progress.tasks[0].percentage:3.0f}%] {outcome.result.value}"
            print(_printable(f"{done}  {outcome.message}"), flush=True)

    def starting(file: Path) -> None:
        progress.update(task, description=_printable(file.name))

    remove_partial_files(library)
    with Progress(*columns, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=len(files))
        try:
            for outcome in chain(others, add_files(library, files, starting)):
                report(outcome)
        except DiskQuotaError as error:
            results[AddResult.FAILED] += 1
            print(f"inkbeat: {error}. The rest were not tried.", file=sys.stderr, flush=True)
    left_out = f" {count} left out," if (count := results[AddResult.LEFT_OUT]) else ""
    typer.echo(
        f"{results[AddResult.ADDED]} added, {results[AddResult.EXTENDED]} given new charts, "
        f"{results[AddResult.DUPLICATE]} skipped as duplicates,{left_out} "
        f"{results[AddResult.FAILED]} failed."
    )
    return not results[AddResult.FAILED]


def _library() -> "Library":
    from inkbeat.home import data_folder
    from inkbeat.kiosk.library import Library

    return Library(data_folder())


def _find_song(library: "Library", name: str) -> "Song":
    songs = library.all_songs()
    wanted = name.strip().casefold()
    matches = [song for song in songs if wanted in (song.id, song.title.casefold())] or [
        song for song in songs if len(wanted) >= 4 and song.id.startswith(wanted)
    ]
    if not matches:
        raise InputError(f"there is no song {name!r}; `inkbeat songs list` shows them")
    if len(matches) > 1:
        raise InputError(f"{name!r} could be {' or '.join(s.id for s in matches)}; give the id")
    return matches[0]


def _full_name(song: "Song") -> str:
    return " — ".join(filter(None, (song.title, song.artist)))


def _remarks(song: "Song", fault: str) -> list[str]:
    remarks = {
        "free to share": song.free_to_share,
        song.correction: song.correction,
        "check the timing": song.doubt,
        "check the title": song.record.title_doubt,
        f"add it again: {fault}" if fault else "being prepared": not song.is_current(),
    }
    return [remark for remark, applies in remarks.items() if applies]


def _printable(text: str) -> str:
    """Keep a title's control characters, and a file name's stray bytes, from the terminal."""
    return "".join(each if each.isprintable() or each == "\u3000" else "?" for each in text)
