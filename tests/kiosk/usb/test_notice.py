import os
import time

from inkbeat.kiosk.usb.notice import SHOWN_S, stick_state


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
