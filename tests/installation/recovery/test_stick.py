"""The stick's unit, with its own mount command swapped for one that needs no block device."""

from inkbeat.kiosk.exports.workers import MIN_WORKS
from inkbeat.kiosk.usb.stick import FOLDER_NAMES
from tests.installation.recovery.machine import DATA, wait_for

UNIT = "inkbeat-stick@null"

_MOUNT = """
# As called: -t TYPES -o OPTIONS DEVICE PLACE
echo "$4" >"$RUNTIME_DIRECTORY/options"
exec /usr/bin/mount --bind /run/stick "$6"
"""
_SONG = """
import soundfile
from inkbeat.audio.songs import SONGS
soundfile.write("/run/stick/Inkbeat songs/From the stick.wav", SONGS[0].render()[:960000], 48000)
"""


def test_a_stick_brings_songs_takes_works_and_a_backup_and_says_when_it_is_done(kiosk):
    folders = ("/run/stick", *(f"/run/stick/{name}" for name in FOLDER_NAMES))
    kiosk.run("install", "-d", "-o", "inkbeat", *folders)
    painting = "import_module('inkbeat.simulation.paintings').generated_painting(0).to_bytes()"
    kiosk.ask_store(f"[store.works.add('painting', data) for data in [{painting}] * {MIN_WORKS}]")
    kiosk.python(_SONG)
    with kiosk.fake_tool("mount", _MOUNT):
        kiosk.run("systemctl", "start", UNIT)

    assert kiosk.path("/run/inkbeat-stick/null/state").read_text() == "done\n"
    assert "nosuid,nodev,noexec" in kiosk.path("/run/inkbeat-stick/null/options").read_text()
    assert list(kiosk.path("/run/stick/Inkbeat backup").glob("*.zip"))
    assert len(list(kiosk.path("/run/stick/Inkbeat works").glob("*/*.png"))) >= MIN_WORKS
    assert "Copying works" in kiosk.path("/run/inkbeat-stick/null/progress").read_text()
    assert kiosk.run("find", DATA, "!", "-user", "inkbeat") == ""
    notice = "from inkbeat.kiosk.usb.notice import stick_state; print(stick_state())"
    assert kiosk.python(notice) == b"done\n"
    kiosk.run("systemctl", "stop", UNIT)
    assert kiosk.python(notice) == b"None\n"
    wait_for(lambda: "From the stick" in kiosk.run("inkbeat", "songs", "list"), 240)
