"""`inkbeat convert`: from one chart format to another."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from inkbeat.errors import InputError


def register(app: typer.Typer) -> None:
    app.command()(convert)


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="An .osz, .osu or .tja file.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="Its ending chooses the format.")],
    audio: Annotated[Path | None, typer.Option(help="Use this audio, not the chart's own.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace existing charts.")] = False,
) -> None:
    """Convert between .osz, .osu and .tja, taking the audio along if it is there."""
    from inkbeat.chart import formats
    from inkbeat.commands._rewriting import guard_source

    formats.check_output(out, force=force)
    songs = formats.read_charts(source).by_audio()
    if songs[0].doubt:
        typer.echo(f"inkbeat: {source}: {songs[0].doubt}; save the chart as UTF-8", err=True)
    targets = [out, *(out.with_stem(f"{out.stem} ({n})") for n in range(2, len(songs) + 1))]
    with ExitStack() as stack:
        sounds: list[Path | None] = []
        for song, target in zip(songs, targets, strict=True):
            formats.check_output(target, force=force)
            found = audio
            try:
                found = found or stack.enter_context(formats.chart_audio(source, song.audio_name))
                sounds.append(_checked_game_audio(found, stack))
            except InputError as error:
                if audio:
                    raise
                cause = str(error)
                if found and source.suffix.lower() == ".osz":
                    cause = cause.replace(str(found), f"{source}/{song.audio_name}")
                if out.suffix.lower() == ".osz":
                    raise InputError(f"{cause}; name the song with --audio") from None
                typer.echo(f"inkbeat: {cause}, so the chart goes without it", err=True)
                sounds.append(None)
        for song, target, sound in zip(songs, targets, sounds, strict=True):
            guard_source(song, source, target)
            for written in formats.write_charts(song, target, audio=sound, force=force):
                typer.echo(written)


def _checked_game_audio(audio: Path, stack: ExitStack) -> Path:
    """Import the decoder only here, so that a chart without audio need not wait for it."""
    from inkbeat.audio.container import check_whole
    from inkbeat.kiosk.exports.game_audio import game_audio

    check_whole(audio)
    return stack.enter_context(game_audio(audio))
