"""The staff menu."""

import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from inkbeat.errors import InputError
from inkbeat.ink import DON, KAT
from inkbeat.kiosk.config.addresses import TAKE_HOME_CHECK_PATH, pairing_url, take_home_base
from inkbeat.kiosk.config.live import LiveConfig
from inkbeat.kiosk.health.summary import storage_problems
from inkbeat.modes import ALL, modes
from inkbeat.problems import Problems
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.staff.tool import in_one_language
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import wrapped
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, TARGET
from inkbeat.ui.widgets.buttons import Button, done_button
from inkbeat.ui.widgets.qr_code import QrCode

_TOOLS = ("calibrate", "latency", "keystone", "sensor")
_GAP = 20
_VOLUME_STEP = 0.1
_PANEL_LINES = 8


class StaffScene(Scene):
    """The common settings, the way to the staff's tools, phone pairing and current problems."""

    role = "staff"
    idle_factor = 5.0

    def __init__(
        self,
        context: SceneContext,
        settings: LiveConfig,
        problems: Problems,
        data_folder: Path,
        device_problems: Callable[[], dict[str, str]],
    ) -> None:
        super().__init__(context)
        self._settings, self._data_folder = settings, data_folder
        self._problems, self._device_problems = problems, device_problems
        self._is_pairing = False
        self._code: QrCode | None = None
        self._address = ""
        self._storage = storage_problems(data_folder)

    def buttons(self) -> list[Button]:
        context, words, config = self.context, self.context.words, self.context.config
        tools, sound, look, last = (row.columns(4, _GAP) for row in self._rows())
        mirrored, theme = config.display.rear_projection, config.display.theme
        next_theme = "light" if theme == "dark" else "dark"
        projection = words("staff.rear" if mirrored else "staff.front")
        choices = [ALL, *modes()]
        next_mode = choices[(choices.index(config.visit.mode) + 1) % len(choices)]

        def change(name: str, box: Box, key: str, value: Any, label: str, **more: Any) -> Button:
            return Button(name, box, partial(self._settings.change, {key: value}), label, **more)

        quieter = round(clamp(config.audio.volume - _VOLUME_STEP), 2)
        louder = round(clamp(config.audio.volume + _VOLUME_STEP), 2)
        access = words("staff.shut_out" if config.console.network else "staff.let_in")
        network = Button("network", last[3], self._toggle_network, access, dwell=False)
        pair = words("staff.stop_pairing" if self._is_pairing else "staff.pair")
        offer = words("staff.wifi_on" if config.take_home.wifi else "staff.wifi_off")
        wifi = Button("wifi", last[3], self._toggle_wifi, offer, dwell=False)
        done = Box(last[3].x, self._panel().bottom - TARGET, last[3].width, TARGET)
        buttons = [
            *(
                Button(name, box, partial(context.go, name, back="staff"), words(f"staff.{name}"))
                for name, box in zip(_TOOLS, tools, strict=True)
            ),
            change("quieter", sound[0], "audio.volume", quieter, "", icon=icons.MINUS),
            change("louder", sound[3], "audio.volume", louder, "", icon=icons.PLUS),
            change("mode", look[0], "visit.mode", next_mode, words(f"staff.{config.visit.mode}")),
            change("theme", look[1], "display.theme", next_theme, words(f"staff.{theme}")),
            change("mirror", look[2], "display.rear_projection", not mirrored, projection),
            # The code holds the console's secret, so a passing hand cannot bring it up.
            Button("pair", look[3], self._toggle_pairing, pair, dwell=False),
            network if self._is_pairing else wifi,
            done_button(context, done, context.end_visit),
        ]
        return in_one_language(buttons)

    def draw(self, painter: Painter) -> None:
        context, theme, words = self.context, self.context.theme, self.context.words
        tools, sound, *_ = self._rows()
        painter.text(words("staff.title"), tools.x, tools.y - 76, HEADING, theme.text, align="left")
        volume = context.config.audio.volume
        x, y = sound.centre
        painter.text(
            words("staff.volume", percent=round(100 * volume)), x, y - 24, LARGE, theme.text
        )
        painter.line((x - 260, y + 36), (x + 260, y + 36), 10, theme.outline)
        painter.line((x - 260, y + 36), (x - 260 + 520 * volume, y + 36), 10, KAT)

        panel = self._panel()
        painter.box(panel, theme.outline, radius=CORNER, stroke=2)
        if self._code:
            self._draw_code(painter, panel, self._code)
        elif self._is_pairing:
            painter.paragraph(words("staff.loopback"), panel.grown(-120), BODY, theme.text)
        else:
            self._draw_problems(painter, panel.grown(-20))

    def _draw_code(self, painter: Painter, panel: Box, qr_code: QrCode) -> None:
        theme, words = self.context.theme, self.context.words
        code = Box(panel.x + 16, panel.y + 16, panel.height - 32, panel.height - 32)
        qr_code.draw(painter, code)
        x, width = code.right + 36, panel.right - code.right - 60
        about = Box(x, panel.y, width, panel.height - 80)
        how = words("staff.scan" if self._is_pairing else "staff.try_wifi")
        painter.paragraph(how, about, BODY, theme.text, align="left")
        y = panel.bottom - 80
        painter.text(self._address, x, y, BODY, theme.muted, align="left", max_width=width)

    def _draw_problems(self, painter: Painter, panel: Box) -> None:
        """Show as much as fits. The console has them all, in full."""
        context, theme = self.context, self.context.theme
        problems = self._storage | self._problems.current() | self._device_problems()
        texts = list(problems.values())[: _PANEL_LINES // 2] or [context.words("staff.well")]
        max_lines = _PANEL_LINES // len(texts)
        for text, box in zip(texts, panel.rows(len(texts), 0), strict=True):
            beside = Box(box.x + 60, box.y, box.width - 60, box.height)
            lines = wrapped(text, BODY, "Regular", beside.width)
            if len(lines) > max_lines:
                shown = " ".join(lines[:max_lines])
                text = textwrap.shorten(text, len(shown) - 2, placeholder=" …")
            painter.circle(box.x + 24, box.centre[1], 11, DON if problems else KAT)
            painter.paragraph(text, beside, BODY, theme.text, align="left")

    def _rows(self) -> list[Box]:
        left = self.context.area.centre[0] - 660
        return Box(left, 170, 1320, 4 * TARGET + 3 * _GAP).rows(4, _GAP)

    def _panel(self) -> Box:
        last = self._rows()[-1]
        return Box(
            last.x, last.y, 0.75 * last.width - _GAP / 4, self.context.area.bottom - last.y - 40
        )

    def _toggle_network(self) -> None:
        self._settings.change({"console.network": not self.context.config.console.network})
        self._make_code()

    def _toggle_wifi(self) -> None:
        """Switch take-home for the venue's Wi-Fi, and show a code with which staff try it."""
        is_on = not self._settings.value.take_home.wifi
        settings, self._code = self._settings.change({"take_home.wifi": is_on}).take_home, None
        if is_on and (base := take_home_base(settings)):
            self._code, self._address = QrCode(base + TAKE_HOME_CHECK_PATH), base

    def _toggle_pairing(self) -> None:
        self._is_pairing = not self._is_pairing
        self._make_code()

    def _make_code(self) -> None:
        """Make the pairing QR code, unless the console is off the network and it leads nowhere."""
        settings, self._code = self._settings.value.console, None
        if self._is_pairing and settings.network:
            try:
                url = pairing_url(settings, self._data_folder)
                self._code, self._address = QrCode(url), url.partition("/pair#")[0]
            except (InputError, OSError) as error:
                self._is_pairing = False
                self.context.notify(str(error))
