import os
import time
from functools import partial

from inkbeat.kiosk.health.status import DisplayStatus
from inkbeat.kiosk.services import KioskServices
from inkbeat.logs import recent_logs


def test_a_devices_problem_is_logged_when_it_has_lasted_and_when_it_ends(home, monkeypatch):
    monkeypatch.setattr("inkbeat.kiosk.services.PUBLISH_EVERY_S", 0)
    with KioskServices(home, home / "config.toml") as kiosk:
        for problems in [{"sound": "Brief."}, *[{"sensor": "Wipe it."}] * 3, {}]:
            kiosk.tick(partial(DisplayStatus, problems=problems))
    texts = {line.text for line in recent_logs(home)} - {"The display has started."}
    assert texts == {"Wipe it.", "This problem is over: Wipe it."}


def test_what_a_power_cut_left_half_written_is_cleared_away(home):
    (home / "records").mkdir(parents=True)
    old, new = (home / "records" / f".{letter * 32}.part.json" for letter in "ab")
    old.touch()
    new.touch()
    os.utime(old, (0, time.time() - 2 * 86400))
    with KioskServices(home, home / "config.toml") as kiosk:
        kiosk.tick(DisplayStatus)
    assert list((home / "records").iterdir()) == [new]
