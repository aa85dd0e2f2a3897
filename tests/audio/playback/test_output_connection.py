import sys
from types import SimpleNamespace

import pytest

from inkbeat.audio.playback import output_connection as module
from inkbeat.audio.playback.messages import OutputCommand
from inkbeat.audio.playback.mix import Mix


@pytest.fixture
def machine(monkeypatch):
    """A machine with no sound at all, on a simulated clock."""
    machine = SimpleNamespace(now_s=0.0, scans_s=[])
    portaudio = SimpleNamespace(
        _terminate=lambda: None,
        _initialize=lambda: machine.scans_s.append(machine.now_s),
        query_devices=list,
    )
    monkeypatch.setitem(sys.modules, "sounddevice", portaudio)
    monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: machine.now_s))
    monkeypatch.setattr(module, "SoundServer", lambda: SimpleNamespace(outputs=list))
    return machine


def tend(machine, speaker, seconds):
    for _ in range(seconds):
        speaker.tend()
        machine.now_s += 1


def test_a_long_search_slows_down_and_at_last_asks_for_a_new_process(machine):
    speaker = module.OutputConnection(Mix({}))
    speaker.route = OutputCommand("", 15)
    tend(machine, speaker, 600)
    assert speaker.status == (None, "no sound output was found", False)
    assert machine.scans_s[:3] == [0, 1, 2] and machine.scans_s[-1] - machine.scans_s[-2] == 5
    assert not speaker.worn_out
    tend(machine, speaker, 5000)
    assert speaker.worn_out


def test_at_rest_it_looks_once_and_no_more(machine):
    speaker = module.OutputConnection(Mix({}))
    speaker.route, speaker.resting = OutputCommand("", 15), True
    tend(machine, speaker, 600)
    assert machine.scans_s == [0] and not speaker.status.starting
