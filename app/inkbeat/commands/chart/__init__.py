"""`inkbeat chart`: write charts for a song."""

import gc
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from inkbeat.allocator import tune_for_command
from inkbeat.errors import InputError
from inkbeat.partner.recipe import Strategy

if TYPE_CHECKING:
    from inkbeat.chart.model import ChartSet
    from inkbeat.chart.timing import Timing
    from inkbeat.partner.grid import FoundGrid

_MIN_BPM, _MAX_BPM = 20, 600
_MIN_STARS, _MAX_STARS = 0.1, 15


def register(app: typer.Typer) -> None:
    app.command()(chart)


def chart(
    audio: Annotated[Path, typer.Argument(metavar="AUDIO", help="MP3, Ogg, WAV, FLAC or M4A.")],
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="OUT", help="An .osz, .osu or .tja file.")
    ],
    difficulty: Annotated[
        Literal["easy", "normal", "hard", "oni", "all"] | None,
        typer.Option(case_sensitive=False, help="[default: all, or that of the chart continued]"),
    ] = None,
    stars: Annotated[
        float | None, typer.Option(help="Write one chart with this osu! star rating.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace existing charts.")] = False,
    seed: Annotated[int, typer.Option(help="Another seed gives another chart.")] = 0,
    bpm: Annotated[float | None, typer.Option(help="The tempo, instead of finding it.")] = None,
    offset: Annotated[
        float | None, typer.Option(metavar="MS", help="The time of a bar line, in milliseconds.")
    ] = None,
    opening: Annotated[
        Path | None,
        typer.Option(
            "--continue", metavar="CHART", help="Keep its notes and timing, and write on."
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="TIME", help="With --continue: rewrite from here, as 1:05 or 65."
        ),
    ] = None,
    end: Annotated[
        str | None,
        typer.Option("--to", metavar="TIME", help="With --continue: rewrite up to here."),
    ] = None,
    adapt: Annotated[
        Strategy,
        typer.Option(
            case_sensitive=False,
            help="Retrain on the chart continued: if it is longer than δ, always, or never.",
        ),
    ] = "threshold",
    variety: Annotated[
        float | None, typer.Option(help="From 0, the likeliest notes, to 1, the boldest.")
    ] = None,
    model: Annotated[Path | None, typer.Option(help="A model from `inkbeat train`.")] = None,
) -> None:
    """Write taiko charts that follow a song."""
    from inkbeat.chart.formats import check_output
    from inkbeat.commands._options import check_range

    check_range("--bpm", bpm, _MIN_BPM, _MAX_BPM)
    check_range("--offset", offset, -3_600_000, 3_600_000)
    check_range("--variety", variety, 0, 1)
    check_range("--stars", stars, _MIN_STARS, _MAX_STARS)
    is_rewriting = start is not None or end is not None
    if is_rewriting and not opening:
        raise InputError("--from and --to rewrite part of a chart; name it with --continue CHART")
    if stars and difficulty == "all":
        raise InputError("--stars writes one chart, so give one --difficulty or leave it out")
    if opening and (bpm is not None or offset is not None):
        raise InputError("--continue keeps the chart's own timing, so leave out --bpm and --offset")
    check_output(out, force=force)
    tune_for_command()

    from inkbeat.audio.decoding import stream
    from inkbeat.chart.levels import Level
    from inkbeat.chart.model import ChartSet
    from inkbeat.chart.notes import Span
    from inkbeat.commands._rewriting import guard_source
    from inkbeat.partner.composer import Partner
    from inkbeat.partner.mel import RATE_HZ
    from inkbeat.partner.song_analysis import analyse_audio
    from inkbeat.partner.variety import VARIETY

    levels = list(Level) if difficulty in (None, "all") else [Level(difficulty)]
    variety = VARIETY if variety is None else variety
    if opening:
        from inkbeat.commands.chart.continuation import continue_charts
        from inkbeat.commands.chart.stretch import parse_stretch

        song = continue_charts(
            opening,
            audio,
            levels if difficulty else None,
            stretch=parse_stretch(start, end) if is_rewriting else None,
            stars=stars,
            strategy=adapt,
            model=model,
            seed=seed,
            variety=variety,
            warn=_warn,
        )
    else:
        partner = Partner.load(model)
        analysis = analyse_audio(
            stream(audio, rate=RATE_HZ, channels=1), bpm=bpm, model=partner.model
        )
        timing = _timing(analysis.grid, bpm, offset)
        charts = partner.compose_levels(analysis, timing, levels, seed=seed, variety=variety)
        if stars:
            from inkbeat.commands.chart.stars import at_stars

            whole = Span(0, analysis.duration_ms)
            charts = [
                at_stars(
                    partner, analysis, charts, whole, stars, seed=seed, variety=variety, warn=_warn
                )
            ]
        song = ChartSet("", "", tuple(charts))
    song = song if is_rewriting else _completed(song, audio)
    if opening:
        guard_source(song, opening, out)
    _save(song, audio, out, force=force, with_stars=stars is not None)
    gc.freeze()


def _warn(line: str) -> None:
    typer.echo(f"inkbeat: {line}", err=True)


def _timing(grid: "FoundGrid", bpm: float | None, offset_ms: float | None) -> "Timing":
    """Return the found grid with whatever the user gave in its place, and pass on any doubt."""
    from inkbeat.chart.timing import Timing

    if grid.doubt and (bpm is None or offset_ms is None):
        advice = "check the chart by ear, or give --bpm and --offset"
        _warn(f"low confidence in the beat grid: {grid.doubt}; {advice}")
    if offset_ms is None:
        return grid.timing
    if bpm is not None:
        return Timing.steady(bpm, offset_ms)
    found = grid.timing.tempo_at(offset_ms)
    moved = found._replace(time_ms=offset_ms)
    return Timing(tuple(moved if each is found else each for each in grid.timing.tempos))


def _completed(song: "ChartSet", audio: Path) -> "ChartSet":
    """Return the set with a title, artist and preview. Raises `InputError` for an empty chart."""
    from dataclasses import replace

    from inkbeat.audio.tags import read_tags

    charts = song.charts
    if not all(each.notes for each in charts):
        raise InputError(f"{audio}: nothing in it sounds like music to drum to")
    title, artist, doubt = read_tags(audio)
    if doubt := song.doubt if song.title else doubt:
        _warn(f"{doubt}; retype it in the song's tags, or in the chart's text")
    song = replace(song, title=song.title or title, artist=song.artist or artist)
    if song.preview_ms is None and charts[0].kiai:
        song = replace(song, preview_ms=charts[0].kiai[0].start_ms)
    return song


def _save(song: "ChartSet", audio: Path, out: Path, *, force: bool, with_stars: bool) -> None:
    from inkbeat.chart.formats import write_charts
    from inkbeat.chart.rules import star_rating
    from inkbeat.kiosk.exports.game_audio import game_audio

    with game_audio(audio) as sound:
        written = write_charts(song, out, audio=sound, force=force)
    bpms = [bpm for bpm, _ in groupby(f"{each.bpm:g}" for each in song.charts[0].timing.tempos)]
    tempos = " then ".join(bpms[:4])
    counts = ", ".join(
        f"{each.name} {len(each.notes)}"
        + (f" ({star_rating(each):.2f} stars)" if with_stars else "")
        for each in song.charts
    )
    typer.echo(f"{tempos} BPM; notes: {counts}")
    for path in written:
        typer.echo(path)
