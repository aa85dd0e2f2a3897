"""`inkbeat convert`: from one chart format to another."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer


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
    from inkbeat.kiosk.game_audio import game_audio

    formats.check_output(out, force=force)
    songs = formats.read_charts(source).by_audio()
    targets = [out, *(out.with_stem(f"{out.stem} ({n})") for n in range(2, len(songs) + 1))]
    with ExitStack() as stack:
        sounds: list[Path | None] = []
        for song, target in zip(songs, targets, strict=True):
            formats.check_output(target, force=force)
            try:
                found = audio or stack.enter_context(formats.chart_audio(source, song.audio_name))
                sounds.append(stack.enter_context(game_audio(found)))
            except formats.MissingAudioError as error:
                if out.suffix.lower() == ".osz":
                    raise formats.MissingAudioError(f"{error}; name one with --audio") from None
                typer.echo(f"inkbeat: {error}, so the chart goes without it", err=True)
                sounds.append(None)
        for song, target, sound in zip(songs, targets, sounds, strict=True):
            for written in formats.write_charts(song, target, audio=sound, force=force):
                typer.echo(written)
