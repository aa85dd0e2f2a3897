import os
import time

from inkbeat.kiosk.usb.notice import SHOWN_S, stick_progress, stick_state


def test_the_notice_says_to_wait_while_any_partition_is_busy_and_then_fades(tmp_path):
    def say(partition, state, age_s=0):
        (tmp_path / partition).mkdir(exist_ok=True)
        (tmp_path / partition / "state").write_text(f"{state}\n")
        os.utime(tmp_path / partition / "state", (time.time() - age_s,) * 2)
        return stick_state(tmp_path)

    assert stick_state(tmp_path / "absent") is None
    assert say("sda1", "working", age_s=10 * SHOWN_S) == "working"
    assert say("sda2", "unmarked", age_s=0) == "working"
    assert say("sda1", "done") == "done"
    say("sda2", "unmarked", age_s=2 * SHOWN_S)
    assert say("sda1", "done", age_s=2 * SHOWN_S) is None


def test_progress_is_the_last_line_printed_while_the_stick_is_busy(tmp_path):
    (folder := tmp_path / "sda1").mkdir()
    (folder / "state").write_text("working\n")
    (folder / "progress").touch()
    assert stick_progress(tmp_path) == ""
    (folder / "progress").write_text("Copying works: 0%\nCopying works: 40%\n")
    assert stick_progress(tmp_path) == "Copying works: 40%"
    (folder / "state").write_text("done\n")
    assert stick_progress(tmp_path) == ""
