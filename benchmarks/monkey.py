"""A visitor who does anything at all, to shake faults out of the scenes."""

import random
import string

from inkbeat.hands.drumming import Stroke
from inkbeat.hands.synthetic import Pose, drumming_frames, roughened
from inkbeat.screens.rig import Rig

_KEYS = (
    *string.ascii_uppercase,
    *string.digits,
    *"DFJK" * 6,
    *("LEFT", "RIGHT", "UP", "DOWN", "SPACE", "ENTER", "TAB") * 3,
    *("ESCAPE", "DELETE", "BACKSPACE", "HOME", "END", "PAGEUP", "PAGEDOWN", "MINUS", "EQUAL"),
    *("PAD_LEFT_KAT", "PAD_LEFT_DON", "PAD_RIGHT_DON", "PAD_RIGHT_KAT"),
)
_MODIFIERS = ("",) * 8 + ("CTRL+", "SHIFT+", "CTRL+SHIFT+")


def fidget(rig: Rig, chance: random.Random) -> None:
    """Do one random thing with a hand, the mouse or the keys."""
    acts = (_press_button, _wave, _wave_two, _drum, _type, _drag, _leave)
    chance.choices(acts, (8, 4, 1, 2, 3, 3, 1))[0](rig, chance)


def _press_button(rig: Rig, chance: random.Random) -> None:
    buttons = [button for button in rig.context.controls.buttons if button.enabled]
    if buttons and not rig.stage.is_changing:
        rig.click(chance.choice(buttons).name)


def _wave(rig: Rig, chance: random.Random) -> None:
    x, y = chance.uniform(-0.1, 1.1), chance.uniform(-0.1, 1.1)
    pose = {"depth": chance.random(), "pen_down": chance.random() < 0.8}
    rig.point(x, y, chance.uniform(0.05, 0.8), palm_up=chance.random() < 0.03, **pose)
    rig.wait(chance.choice((0, 0, 0.2, 1.6)))


def _wave_two(rig: Rig, chance: random.Random) -> None:
    y = chance.random()
    for step in range(40):
        rig.hand.poses = [Pose(0.6 + step / 120, y), Pose(0.4 - step / 120, 1 - y, side="left")]
        rig.step()


def _drum(rig: Rig, chance: random.Random) -> None:
    gap_s = chance.uniform(0.15, 0.5)
    strokes = [
        Stroke(rig.now_s + 0.3 + gap_s * n, chance.random() < 0.4, "left" if n % 2 else "right")
        for n in range(8)
    ]
    frames = roughened(drumming_frames(strokes), seed=chance.getrandbits(30), dropouts_per_s=1)
    rig.hand.play(frame for frame in frames if frame.time_s > rig.now_s)
    rig.wait_until(lambda: not rig.hand.is_playing)


def _type(rig: Rig, chance: random.Random) -> None:
    for _ in range(chance.randint(1, 12)):
        rig.press(chance.choice(_MODIFIERS) + chance.choice(_KEYS))
        rig.wait(chance.choice((0, 0.05, 0.15)))


def _drag(rig: Rig, chance: random.Random) -> None:
    area, button = rig.context.area, chance.choice(("left", "left", "left", "right", "middle"))
    shift = chance.random() < 0.2
    x, y = chance.uniform(0, area.width), chance.uniform(0, area.height)
    rig.mouse("move", x, y)
    rig.mouse("wheel", x, y, wheel=chance.choice((-3, -1, 1, 3)))
    rig.mouse("press", x, y, button, shift=shift)
    for _ in range(chance.choice((0, 0, 6))):
        x, y = x + chance.gauss(0, 120), y + chance.gauss(0, 60)
        rig.mouse("drag", x, y, button, shift=shift)
    rig.mouse("release", x, y, button, shift=shift)


def _leave(rig: Rig, chance: random.Random) -> None:
    rig.withdraw()
    rig.wait(chance.uniform(0, 3))
