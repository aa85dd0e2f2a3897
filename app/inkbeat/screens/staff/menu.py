"""The staff menu."""

from functools import partial
from typing import Any

from inkbeat.errors import InputError
from inkbeat.ink import DON, KAT
from inkbeat.scalars import clamp
from inkbeat.screens import icons
from inkbeat.screens.buttons import Button
from inkbeat.screens.drawing.painter import Painter
from inkbeat.screens.geometry import Box
from inkbeat.screens.qr_code import QrCode
from inkbeat.screens.scene import Scene
from inkbeat.screens.stage import Stage
from inkbeat.screens.theme import BODY, CORNER, HEADING, LARGE, TARGET

_TOOLS = ("calibrate", "latency", "keystone", "sensor")
_MODES = ("both", "canvas", "chart")
_GAP = 20
_VOLUME_STEP = 0.1


class StaffScene(Scene):
    role = "staff"
    patience = 5.0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._pairing: QrCode | None = None

    def buttons(self) -> list[Button]:
        stage, words, config = self.stage, self.stage.words, self.stage.config
        tools, sound, look, last = (row.columns(4, _GAP) for row in self._rows())
        mirrored, dark = config.display.rear_projection, config.display.theme == "dark"
        next_mode = _MODES[(_MODES.index(config.visit.mode) + 1) % len(_MODES)]

        def change(name: str, box: Box, key: str, value: Any, label: str, **more: Any) -> Button:
            return Button(
                name, box, partial(stage.upkeep.settings.change, {key: value}), label, **more
            )

        def volume(step: float) -> float:
            return round(clamp(config.audio.volume + step), 2)

        quieter, louder = volume(-_VOLUME_STEP), volume(_VOLUME_STEP)
        is_open = config.console.network
        network = Button(
            "network",
            Box(last[3].x, last[3].bottom + _GAP, last[3].width, TARGET),
            partial(self._set_network, not is_open),
            words("staff.shut_out" if is_open else "staff.let_in"),
            dwell=False,
        )
        return [
            *([network] if self._pairing else []),
            *(
                Button(name, box, partial(self._open, name), words(f"staff.{name}"))
                for name, box in zip(_TOOLS, tools, strict=True)
            ),
            change("quieter", sound[0], "audio.volume", quieter, "", icon=icons.MINUS),
            change("louder", sound[3], "audio.volume", louder, "", icon=icons.PLUS),
            change("mode", look[0], "visit.mode", next_mode, words(f"staff.{config.visit.mode}")),
            change(
                "theme",
                look[1],
                "display.theme",
                "light" if dark else "dark",
                words(f"staff.{config.display.theme}"),
            ),
            change(
                "mirror",
                look[2],
                "display.rear_projection",
                not mirrored,
                words("staff.rear" if mirrored else "staff.front"),
            ),
            # The code holds the console's secret, so a passing hand cannot bring it up.
            Button("pair", look[3], self._toggle_pairing, words("staff.pair"), dwell=False),
            Button(
                "done",
                last[3],
                stage.end_visit,
                words("stage.done"),
                icons.CHECK,
                ("ESCAPE",),
                accent=stage.theme.text,
            ),
        ]

    def draw(self, painter: Painter) -> None:
        stage, theme, words = self.stage, self.stage.theme, self.stage.words
        tools, sound, _, last = self._rows()
        painter.text(words("staff.title"), tools.x, tools.y - 76, HEADING, theme.text, align="left")
        volume = stage.config.audio.volume
        x, y = sound.centre
        painter.text(
            words("staff.volume", percent=round(100 * volume)), x, y - 24, LARGE, theme.text
        )
        painter.line((x - 260, y + 36), (x + 260, y + 36), 10, theme.rule)
        painter.line((x - 260, y + 36), (x - 260 + 520 * volume, y + 36), 10, KAT)

        panel = Box(
            last.x, last.y, 0.75 * last.width - _GAP * 0.75, stage.area.bottom - last.y - 40
        )
        painter.box(panel, theme.rule, radius=CORNER, stroke=2)
        if self._pairing:
            code = Box(panel.x + 16, panel.y + 16, panel.height - 32, panel.height - 32)
            self._pairing.draw(painter, code)
            about = "staff.scan" if stage.config.console.network else "staff.loopback"
            beside = Box(code.right + 36, panel.y, panel.right - code.right - 60, panel.height)
            painter.paragraph(words(about), beside, BODY, theme.text, align="left")
            return
        problems = list((stage.upkeep.problems.current() | stage.services.problems()).values())
        lines = problems[:3] or [words("staff.well")]
        for text, box in zip(lines, panel.grown(-24).rows(len(lines), 0), strict=True):
            painter.circle(box.x + 24, box.centre[1], 11, DON if problems else KAT)
            beside = Box(box.x + 60, box.y, box.width - 60, box.height)
            painter.paragraph(text[:130], beside, BODY, theme.text, align="left")

    def _rows(self) -> list[Box]:
        left = self.stage.area.centre[0] - 660
        return Box(left, 170, 1320, 4 * TARGET + 3 * _GAP).rows(4, _GAP)

    def _open(self, tool: str) -> None:
        self.stage.go(tool, back="staff")

    def _set_network(self, is_open: bool) -> None:
        self.stage.upkeep.settings.change({"console.network": is_open})
        self._pairing = None
        self._toggle_pairing()

    def _toggle_pairing(self) -> None:
        try:
            self._pairing = None if self._pairing else QrCode(self.stage.upkeep.pairing_url())
        except (InputError, OSError) as error:
            self.stage.notify(str(error))
