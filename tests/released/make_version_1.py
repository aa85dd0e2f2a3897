"""Makes `version-1.tar.xz`: a data folder and a backup, as release 0.1.0 stores them.

It drives that release's own scenes, so it runs only against that release's code:

    git worktree add /tmp/release 51d246b
    PYTHONPATH=/tmp/release/app:/tmp/release/export python tests/released/make_version_1.py

`facts.json` in the archive holds what that release itself reads back from the folder.
"""

import json
import shutil
import tarfile
import tempfile
from collections import deque
from pathlib import Path

import numpy as np
import soundfile
from inkbeat.screens.booth import script as booth
from inkbeat.screens.jam import script as jam
from inkbeat.screens.keystone import Keystone
from inkbeat.screens.rig import open_rig
from inkbeat.screens.taiko.offsets import Offset, store_offset

from inkbeat.canvas.painting import Painting
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.hands.calibration import Calibration
from inkbeat.kiosk.backup import back_up
from inkbeat.kiosk.config import change_config
from inkbeat.kiosk.library import Library
from inkbeat.kiosk.library.adding import add_paths
from inkbeat.kiosk.store import Store

RATE_HZ = 48_000
SETTINGS = {
    "canvas.communal": True,
    "play.lesson": False,
    "display.theme": "dark",
    "audio.volume": 0.35,
}


def add_song(home, folder):
    """Kick and snare at 120 BPM, with an imported Oni chart. It repeats, so it packs small."""
    time_s = np.arange(RATE_HZ // 2) / RATE_HZ
    kick, snare = (np.sin(2 * np.pi * hz * time_s) * np.exp(-60 * time_s) for hz in (90, 1500))
    soundfile.write(folder / "song.wav", 0.5 * np.tile(np.append(kick, snare), 50), RATE_HZ)
    header = "TITLE:夜の列車\nBPM:120\nWAVE:song.wav\nOFFSET:0\nCOURSE:Oni\nLEVEL:5\nBALLOON:6\n"
    bars = "1212,\n1122,\n3040,\n5008,\n#GOGOSTART\n7008,\n" + "1120,\n" * 19
    (folder / "song.tja").write_text(f"{header}#START\n{bars}#END\n", "utf-8")
    library = Library(home)
    deque(add_paths(library, [folder]), maxlen=0)
    library.mark_free_to_share(library.songs()[0].id)
    return library.songs()[0]


def paint(rig, y):
    rig.point(0.25, y)
    rig.point(0.7, y, 2)
    rig.withdraw()


def finish_works(rig, song):
    for y in (0.3, 0.5, 0.7):
        rig.go("canvas")
        paint(rig, y)
        rig.stage.end_visit()
        rig.wait(1)
    rig.go("songs")
    for name in jam.visit(rig):
        if name == "jam-compared":
            rig.stage.store.styles.save("ANN", rig.services.adaptation.style())
            break
    rig.withdraw()
    rig.stage.end_visit()
    rig.wait(1)
    deque(booth.visit(rig), maxlen=0)
    rig.withdraw()
    rig.go("editor", song=song)
    for key in "FKFKK":
        rig.press(key)
    rig.stage.end_visit()
    rig.wait(1)


def calibrate_and_moderate(rig):
    stage = rig.stage
    stage.calibration.save(Calibration.default())
    stage.keystone.save(Keystone().moved(0, 0.05, 0.04))
    store_offset(stage, "pad", Offset(audio_ms=40, picture_ms=55))
    stage.store.study.add("canvas", 1, {"move": "right", "agent": "adaptive"})
    stage.store.flush()
    paintings = [work for work in stage.store.works.each() if work.kind == "painting"]
    first, second, _ = sorted(paintings, key=lambda work: work.made_s)
    stage.store.works.set_state([first.id], "approved")
    stage.store.works.set_state([second.id], "hidden")


def leave_drafts(home, song):
    """Kill the display in each scene that keeps a draft, and return how much was in it."""
    options = {"size_px": (640, 480), "songs": [song], "killed": True}
    with open_rig(home, scene="canvas", settings={"canvas.communal": False}, **options) as rig:
        paint(rig, 0.4)
        rig.wait(1.5)
        panels = len(rig.scene.easel.visible)
    with open_rig(home, scene="jam", **options) as rig:
        booth.drum(rig, jam.drummer(song, jam.DON_DON_KAT, 60_000)[:14], air=False)
        rig.wait(0.6)
        strikes = len(rig.scene.duet.sitting.strikes)
    with open_rig(home, scene="editor", **options) as rig:
        for key in "KFF":
            rig.press(key)
        notes = rig.scene.desk.document.notes
    return {"panels": panels, "strikes": strikes, "notes": notes_of(notes)}


def notes_of(notes):
    return [[note.time_ms, note.kind.value, note.end_ms] for note in notes]


def content_of(store, work):
    data = store.works.data(work.id)
    if work.kind == "painting":
        return Painting.from_bytes(data).dabs()
    return notes_of(set_from_json(data.decode()).charts[0].notes)


def read_facts(home, song):
    with Store(home, strict=True) as store:
        (score,) = store.scores.best_of_day(song.id, "normal")
        return {
            "works": [[*work, content_of(store, work)] for work in store.works.each()],
            "visits": store.visits.between(0, 1e12),
            "score": score._asdict(),
            "study": store.study.rows("canvas"),
            "song": [song.id, song.title, song.duration_ms, song.booth_cut, song.free_to_share],
            "charts": [notes_of(chart.notes) for chart in song.charts()],
        }


def main():
    with tempfile.TemporaryDirectory() as scratch:
        root, stick = Path(scratch, "root"), Path(scratch, "stick")
        home = root / "home"
        stick.mkdir()
        change_config(home / "config.toml", SETTINGS)
        (home / "words.toml").write_text('[choose]\ncanvas.en = "Paint"\n')
        song = add_song(home, stick)
        with open_rig(home, size_px=(640, 480), songs=[song]) as rig:
            finish_works(rig, song)
            calibrate_and_moderate(rig)
        facts = {"drafts": leave_drafts(home, song)} | read_facts(home, song)
        (root / "facts.json").write_text(json.dumps(facts))
        back_up(home, home / "config.toml", root / "backup.zip")
        shutil.rmtree(home / "logs")
        with tarfile.open(Path(__file__).with_name("version-1.tar.xz"), "w:xz") as archive:
            archive.add(root, ".")


if __name__ == "__main__":
    main()
