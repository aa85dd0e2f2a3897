"""A scripted visit through the real scenes of both modes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from inkbeat.ink import PAPERS, to_bytes
from inkbeat.kiosk.downloads import FORMS, render, song_audio
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.builtin import ensure_built_in
from inkbeat.screens.canvas import script as canvas
from inkbeat.screens.editor import script as editor
from inkbeat.screens.jam import script as jam
from inkbeat.screens.rig import Rig, open_rig

_FORMS = {"painting": ("picture", "vector", "animation"), "chart": ("osu",)}
_POSTER = ("canvas", "jam-compared", "jam-play", "editor-proposal")
_POSTER_GAP_PX = 12
_POSTER_WIDTH_PX = 1600


def make_demo(
    data_folder: Path, output: Path, size_px: tuple[int, int], settings: Mapping[str, Any]
) -> Iterator[str]:
    """Write screenshots and works into `output`, and yield a line on each step."""
    songs = ensure_built_in(Library(data_folder), None)
    shots: dict[str, Path] = {}
    with open_rig(data_folder, size_px=size_px, settings=settings, songs=songs) as rig:
        for number, name in enumerate(_visit(rig), 1):
            shots[name] = output / f"{number:02}-{name}.png"
            rig.screenshot(shots[name])
            yield shots[name].name
            if name == "jam-compared":
                yield _retraining(rig)
        yield from _export(rig, output)
        _poster([shots[name] for name in _POSTER], rig.context.theme.name).save(
            output / "poster.png"
        )
        yield "poster.png"


def _visit(rig: Rig) -> Iterator[str]:
    rig.wait(5)
    yield "attract"
    rig.point(0.5, 0.85)
    rig.point(0.33, 0.55, pen_down=False)
    rig.wait(0.6)
    yield "choose"
    rig.wait_until(lambda: rig.scene.role == "canvas")
    yield from canvas.visit(rig)
    for script in (jam.visit, editor.visit):
        rig.withdraw()
        rig.context.end_visit()
        rig.wait(0.5)
        rig.go("songs" if script is jam.visit else "editor")
        yield from script(rig)


def _retraining(rig: Rig) -> str:
    adaptation = rig.services.adaptation
    if not adaptation.retrainings:
        raise RuntimeError(
            f"the partner was not retrained: {adaptation.problem or adaptation.outcome}"
        )
    return (
        f"The partner was retrained: {adaptation.instances} frames were charted, "
        f"past the threshold of {adaptation.delta}."
    )


def _export(rig: Rig, output: Path) -> Iterator[str]:
    works, counts = rig.services.store.works, {"painting": 0, "chart": 0}
    rig.services.store.flush()
    for work in sorted(works.each(), key=lambda work: work.made_s):
        counts[work.kind] += 1
        stem = work.kind + (f"-{counts[work.kind]}" if counts[work.kind] > 1 else "")
        audio = song_audio(rig.services.songs.library, work, for_staff=True)
        for form in _FORMS[work.kind]:
            data = render(
                work, works.data(work.id) or b"", form, theme=rig.context.theme.name, audio=audio
            )
            path = output / f"{stem}{FORMS[work.kind][form].ending}"
            path.write_bytes(data)
            yield path.name


def _poster(shots: list[Path], theme: str) -> Image.Image:
    """Lay four screenshots out two by two."""
    images = [Image.open(path) for path in shots]
    width = (_POSTER_WIDTH_PX - _POSTER_GAP_PX) // 2
    height = width * images[0].height // images[0].width
    size = (_POSTER_WIDTH_PX, 2 * height + _POSTER_GAP_PX)
    poster = Image.new("RGB", size, to_bytes(PAPERS[theme].text))
    for index, image in enumerate(images):
        place = ((width + _POSTER_GAP_PX) * (index % 2), (height + _POSTER_GAP_PX) * (index // 2))
        poster.paste(image.resize((width, height), Image.Resampling.LANCZOS), place)
    return poster
