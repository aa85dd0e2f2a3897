"""A visitor who does anything at all, to shake faults out of the scenes."""

import random
import string

from inkbeat.hands.drumming import AirStrike
from inkbeat.simulation.hands import HandPose, drumming_frames, with_noise
from inkbeat.simulation.harness import Harness

_KEYS = (
    *string.ascii_uppercase,
    *string.digits,
    *"DFJK" * 6,
    *("LEFT", "RIGHT", "UP", "DOWN", "SPACE", "ENTER", "TAB") * 3,
    *("ESCAPE", "DELETE", "BACKSPACE", "HOME", "END", "PAGEUP", "PAGEDOWN", "MINUS", "EQUAL"),
    *("PAD_LEFT_KAT", "PAD_LEFT_DON", "PAD_RIGHT_DON", "PAD_RIGHT_KAT"),
)
_MODIFIERS = ("",) * 8 + ("CTRL+", "SHIFT+", "CTRL+SHIFT+")


def fidget(harness: Harness, chance: random.Random) -> None:
    """Do one random thing with a hand, the mouse or the keys."""
    acts = (_press_button, _wave, _wave_two, _drum, _type, _drag, _leave)
    chance.choices(acts, (8, 4, 1, 2, 3, 3, 1))[0](harness, chance)


def _press_button(harness: Harness, chance: random.Random) -> None:
    buttons = [button for button in harness.context.controls.buttons if button.enabled]
    if buttons and not harness.stage.is_changing:
        harness.click(chance.choice(buttons).name)


def _wave(harness: Harness, chance: random.Random) -> None:
    x, y = chance.uniform(-0.1, 1.1), chance.uniform(-0.1, 1.1)
    pose = {"depth": chance.random(), "pen_down": chance.random() < 0.8}
    harness.point(x, y, chance.uniform(0.05, 0.8), palm_up=chance.random() < 0.03, **pose)
    harness.wait(chance.choice((0, 0, 0.2, 1.6)))


def _wave_two(harness: Harness, chance: random.Random) -> None:
    y = chance.random()
    for step in range(40):
        harness.hand.poses = [
            HandPose(0.6 + step / 120, y),
            HandPose(0.4 - step / 120, 1 - y, side="left"),
        ]
        harness.step()


def _drum(harness: Harness, chance: random.Random) -> None:
    gap_s = chance.uniform(0.15, 0.5)
    strokes = [
        AirStrike(
            harness.now_s + 0.3 + gap_s * n, chance.random() < 0.4, "left" if n % 2 else "right"
        )
        for n in range(8)
    ]
    frames = with_noise(drumming_frames(strokes), seed=chance.getrandbits(30), dropouts_per_s=1)
    harness.hand.play(frame for frame in frames if frame.time_s > harness.now_s)
    harness.wait_until(lambda: not harness.hand.is_playing)


def _type(harness: Harness, chance: random.Random) -> None:
    for _ in range(chance.randint(1, 12)):
        harness.press(chance.choice(_MODIFIERS) + chance.choice(_KEYS))
        harness.wait(chance.choice((0, 0.05, 0.15)))


def _drag(harness: Harness, chance: random.Random) -> None:
    area, button = harness.context.area, chance.choice(("left", "left", "left", "right", "middle"))
    shift = chance.random() < 0.2
    x, y = chance.uniform(0, area.width), chance.uniform(0, area.height)
    harness.mouse("move", x, y)
    harness.mouse("wheel", x, y, wheel=chance.choice((-3, -1, 1, 3)))
    harness.mouse("press", x, y, button, shift=shift)
    for _ in range(chance.choice((0, 0, 6))):
        x, y = x + chance.gauss(0, 120), y + chance.gauss(0, 60)
        harness.mouse("drag", x, y, button, shift=shift)
    harness.mouse("release", x, y, button, shift=shift)


def _leave(harness: Harness, chance: random.Random) -> None:
    harness.withdraw()
    harness.wait(chance.uniform(0, 3))
