from inkbeat.kiosk.config.hours import HoursSettings
from inkbeat.kiosk.health import display_client
from inkbeat.kiosk.health.summary import check_health
from inkbeat.kiosk.services import KioskServices


def test_a_loop_that_stops_publishing_is_called_frozen(home, monkeypatch):
    with KioskServices(home, home / "config.toml"):
        monkeypatch.setattr(display_client, "FROZEN_AFTER_S", 0)
        assert check_health(home, HoursSettings(), {}).headline == "The picture is frozen"
    assert check_health(home, HoursSettings(), {}).headline == "Inkbeat is not running"
