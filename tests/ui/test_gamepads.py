"""Devices are named pipes that carry the kernel's event records to evdev's own reader."""

import os
import select
import struct
import threading
import time

import evdev
import pytest
from evdev import ecodes

from inkbeat.ui import gamepads as pads_module
from inkbeat.ui.gamepads import Gamepads

TRIGGER = evdev.AbsInfo(value=0, min=0, max=255, fuzz=0, flat=0, resolution=0)
FACE = [ecodes.BTN_SOUTH, ecodes.BTN_EAST, ecodes.BTN_NORTH, ecodes.BTN_WEST]
DEVICES = {
    "event0": {ecodes.EV_KEY: [ecodes.KEY_D]},
    "event1": {
        ecodes.EV_KEY: [*FACE, ecodes.BTN_TL, ecodes.BTN_TR, ecodes.BTN_MODE],
        ecodes.EV_ABS: [(ecodes.ABS_RZ, TRIGGER), (ecodes.ABS_HAT0X, TRIGGER)],
    },
    "event2": {ecodes.EV_KEY: list(range(ecodes.BTN_JOYSTICK, ecodes.BTN_JOYSTICK + 12))},
}


class PipeDevice(evdev.eventio.EventIO):
    may_open = threading.Event()

    def __init__(self, path):
        self.may_open.wait(30)
        self.path, self.name = path, path.rpartition("/")[2]
        self.fd = os.open(path, os.O_RDWR | os.O_NONBLOCK)

    def capabilities(self):
        return DEVICES[self.name]

    def read(self):
        if not os.fstat(self.fd).st_nlink:
            raise OSError(19, "No such device")
        return super().read()

    def close(self):
        os.close(self.fd)


def until(done):
    deadline_s = time.monotonic() + 30
    while not done():
        assert time.monotonic() < deadline_s
        time.sleep(0.005)


@pytest.fixture
def pads(tmp_path, monkeypatch):
    monkeypatch.setattr(evdev, "InputDevice", PipeDevice)
    monkeypatch.setattr(pads_module, "_RESCAN_S", 0.01)
    PipeDevice.may_open.set()
    pads = Gamepads(tmp_path)
    yield pads
    pads.close()


def plugged_in(pads):
    return [pad.device.name for pad in list(pads._pads.values())]


def plug(pads, path):
    os.mkfifo(path)
    until(lambda: path.name in plugged_in(pads))
    return path.open("wb", buffering=0)


def send(device, *events, age_s=0.0):
    seconds, share = divmod(time.time() - age_s, 1)
    device.write(b"".join(struct.pack("llHHi", int(seconds), int(share * 1e6), *e) for e in events))


def keys_from(pads, count):
    keys = []
    while len(keys) < count:
        assert select.select([pads], [], [], 30)[0]
        keys += pads.poll()
    return keys


def test_a_gamepad_plays_don_on_its_face_and_kat_on_its_shoulders(pads, tmp_path):
    os.mkfifo(tmp_path / "event0")
    with plug(pads, tmp_path / "event1") as pad:
        key, axis = ecodes.EV_KEY, ecodes.EV_ABS
        send(pad, (key, ecodes.BTN_WEST, 1), (key, ecodes.BTN_WEST, 0), (key, ecodes.BTN_TL, 1))
        send(pad, *((axis, ecodes.ABS_RZ, pull) for pull in (90, 200, 120, 255, 0, 255)))
        send(pad, (axis, ecodes.ABS_HAT0X, -1), (axis, ecodes.ABS_HAT0X, 0))
        send(pad, (key, ecodes.BTN_MODE, 1))
        names = [key.name.removeprefix("PAD_") for key in keys_from(pads, 6)]
    assert names == ["RIGHT_DON", "LEFT_KAT", "RIGHT_KAT", "RIGHT_KAT", "LEFT_DON", "ESCAPE"]
    assert plugged_in(pads) == ["event1"]


def test_a_strike_has_the_time_that_the_kernel_gave_it(pads, tmp_path):
    with plug(pads, tmp_path / "event2") as drum:
        before_s = time.monotonic()
        send(drum, (ecodes.EV_KEY, ecodes.BTN_JOYSTICK + 10, 1), age_s=0.1)
        after_s = time.monotonic()
        (key,) = keys_from(pads, 1)
    assert before_s - 0.102 <= key.time_s <= after_s - 0.098


def test_a_pad_can_be_unplugged_and_plugged_in_again(pads, tmp_path):
    press = (ecodes.EV_KEY, ecodes.BTN_SOUTH, 1)
    with plug(pads, tmp_path / "event1") as pad:
        (tmp_path / "event1").unlink()
        send(pad, press)
        until(lambda: not plugged_in(pads))
    with plug(pads, tmp_path / "event1") as pad:
        send(pad, press)
        assert keys_from(pads, 1)[0].name == "PAD_RIGHT_DON"


def test_a_device_that_is_slow_to_open_holds_up_nobody(pads, tmp_path):
    PipeDevice.may_open.clear()
    os.mkfifo(tmp_path / "event1")
    time.sleep(0.05)
    assert (pads.poll(), plugged_in(pads)) == ([], [])
    PipeDevice.may_open.set()
    until(lambda: plugged_in(pads))
