"""Keeping the kiosk's picture on the projector as it is switched off, on, or to another mode."""

import logging
import re
import subprocess
import threading
from collections.abc import Callable
from typing import NamedTuple

log = logging.getLogger(__name__)

_CHECK_EVERY_S = 1.0
_BUILT_IN = ("eDP", "LVDS", "DSI")
_OUTPUT = re.compile(
    r"^(\S+) (connected|disconnected|unknown connection)(?: primary)?(?: (\d+x\d+\+\d+\+\d+))?.*"
    r"((?:\n .*)*)",
    re.MULTILINE,
)


class DisplayOutput(NamedTuple):
    """One video output, as `xrandr` lists it."""

    name: str
    connected: bool
    geometry: str
    """Such as "1920x1080+0+0", or empty while the output is off."""
    best_mode: str
    """The mode that the device prefers, such as "1920x1080" or "1920x1080i", if it names one."""


def parse_outputs(listing: str) -> list[DisplayOutput]:
    """Read what `xrandr` prints."""
    outputs = []
    for name, state, geometry, modes in _OUTPUT.findall(listing):
        preferred = re.search(r"^ +(\d+x\d+i?) .*[\d* ]\+", modes, re.MULTILINE)
        outputs.append(
            DisplayOutput(name, state == "connected", geometry, preferred[1] if preferred else "")
        )
    return outputs


def choose_output(outputs: list[DisplayOutput], name: str) -> DisplayOutput | None:
    """Return the named output if it is connected, else an external one before a built-in panel."""
    return min(
        (output for output in outputs if output.connected),
        key=lambda output: (output.name.lower() != name.lower(), output.name.startswith(_BUILT_IN)),
        default=None,
    )


def arrangement(outputs: list[DisplayOutput], chosen: DisplayOutput) -> list[str]:
    """Return the `xrandr` arguments that leave only `chosen` on, or none if that is so already."""
    others = [output.name for output in outputs if output != chosen and output.geometry]
    if (
        not others
        and chosen.geometry.startswith(chosen.best_mode.removesuffix("i"))
        and chosen.geometry.endswith("+0+0")
    ):
        return []
    # Among several preferred modes, `--auto` takes the one most like the screen as it is now.
    mode = ["--mode", chosen.best_mode] if chosen.best_mode else ["--auto"]
    arguments = ["--output", chosen.name, *mode, "--primary", "--pos", "0x0"]
    return arguments + [word for name in others for word in ("--output", name, "--off")]


class ProjectorWatcher:
    """Arranges the outputs of the kiosk's own X server, and notices when the window must follow."""

    def __init__(self, name: Callable[[], str]) -> None:
        self.problem: str | None = None
        self.has_changed = False
        self._name = name
        self._tried: list[DisplayOutput] = []
        self._opened_on = self._check()
        self._closing = threading.Event()
        threading.Thread(target=self._watch, name="projector", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _watch(self) -> None:
        while not self._closing.wait(_CHECK_EVERY_S):
            if (chosen := self._check()) and chosen != self._opened_on:
                log.info("The picture moves to %s at %s.", chosen.name, chosen.geometry)
                self.has_changed = True
                return

    def _check(self) -> DisplayOutput | None:
        name = self._name()
        # Plain `xrandr` probes every port, which freezes the picture. The server is told of plugs.
        outputs = parse_outputs(_xrandr("--current"))
        if not any(output.connected for output in outputs):
            # Nobody sees the picture now, and not every port reports a plug.
            outputs = parse_outputs(_xrandr())
        chosen = choose_output(outputs, name)
        if chosen and outputs != self._tried and (arguments := arrangement(outputs, chosen)):
            self._tried = outputs
            _xrandr(*arguments)
            chosen = choose_output(parse_outputs(_xrandr("--current")), name)
        if outputs and (not chosen or name.lower() not in ("", chosen.name.lower())):
            self.problem = f"The projector {name or ''} is off or unplugged.".replace("  ", " ")
        else:
            self.problem = None
        return chosen


def _xrandr(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["xrandr", *arguments], capture_output=True, text=True, timeout=5
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
