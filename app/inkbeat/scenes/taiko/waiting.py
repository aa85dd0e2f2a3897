"""Waiting for the first song, which on a first start takes some seconds to prepare."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from inkbeat.activities.songs import SongList
from inkbeat.chart.notes import Kind
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.notes import KIND_CODES, draw_notes
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box, ease_out
from inkbeat.ui.theme import LARGE, MARGIN, TARGET
from inkbeat.ui.widgets.buttons import Button, back_button

_MAX_WAIT_S = 120.0


def with_first_song(
    context: SceneContext, scene: str, options: Callable[[Song], dict[str, Any]]
) -> None:
    """Open `scene` with the options for the library's first song, as soon as there is one.

    Call it from the constructor of a scene that was given no song, and return. The stage then
    calls nothing but `leave` on that scene.
    """
    context.go(WaitingScene, then=lambda song: context.go(scene, **options(song)))


class WaitingScene(Scene):
    """Three bouncing notes, shown until the library has a song."""

    role = "chart"

    def __init__(
        self, context: SceneContext, songs: SongList, then: Callable[[Song], None]
    ) -> None:
        super().__init__(context)
        self._songs, self._then = songs, then
        self.update(0)

    def update(self, elapsed_s: float) -> None:
        if songs := self._songs.ready():
            self._then(songs[0])
        elif self.age_s < _MAX_WAIT_S:
            self.context.keep_awake()

    def buttons(self) -> list[Button]:
        box, label = Box(MARGIN, MARGIN, TARGET, TARGET), self.context.words("stage.back")
        return [back_button(box, self.context.end_visit, label)]

    def draw(self, painter: Painter) -> None:
        theme, (x, y) = self.context.theme, self.context.area.centre
        alpha, dots = ease_out(self.age_s + 0.3), np.arange(3)
        lift = 26 * np.maximum(np.sin(math.pi * self.age_s - 0.7 * dots), 0) ** 2
        codes = [KIND_CODES[kind] for kind in (Kind.DON, Kind.KAT, Kind.DON)]
        draw_notes(painter, theme, codes, x + 140 * (dots - 1), y - 60 - lift, 96, alpha=alpha)
        key = "booth.waiting" if self.age_s < _MAX_WAIT_S else "booth.no_songs"
        painter.text(self.context.words(key), x, y + 80, LARGE, theme.muted, alpha)
