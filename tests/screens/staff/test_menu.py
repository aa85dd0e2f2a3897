import pytest

from inkbeat.kiosk.config import load_config


def test_the_staff_keys_end_the_visit_and_changes_reach_the_settings_file(start, home):
    rig = start("choose")
    rig.press("CTRL+ALT+S")
    assert (rig.scene.role, rig.context.visit.has_begun) == ("staff", False)
    for name in ("quieter", "theme", "mode"):
        rig.click(name)
    assert max(rig.screenshot().getpixel((2, 2))) < 40
    rig.services.store.flush()
    saved = load_config(home / "config.toml")
    assert (saved.audio.volume, saved.display.theme, saved.visit.mode) == (0.7, "dark", "canvas")
    assert "# " in (home / "config.toml").read_text()


def test_a_hand_cannot_bring_up_the_pairing_code(start):
    with pytest.raises(TimeoutError):
        start("staff").dwell("pair")


def test_phones_are_let_in_before_there_is_a_code_to_scan(start):
    rig = start("staff")
    assert not rig.context.config.console.network
    rig.click("pair")
    no_code = rig.screenshot()
    rig.click("network")
    assert rig.context.config.console.network
    white = [shot.histogram()[767] for shot in (no_code, rig.screenshot())]
    assert white[0] == 0 < white[1]
