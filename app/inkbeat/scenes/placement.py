"""Where the picture lies in the window, and so where a mouse or a finger is in the picture."""

import numpy as np
from numpy.typing import NDArray

from inkbeat.kiosk.store.records import Records
from inkbeat.scalars import clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import MouseEvent
from inkbeat.ui.keystone import KEYSTONE_RECORD, Keystone, project, rotation


class Placement:
    """The window's size, the keystone, the mirror and the rotation."""

    def __init__(self, context: SceneContext, painter: Painter, records: Records) -> None:
        self._context, self._painter = context, painter
        self._keystone = records.get(KEYSTONE_RECORD, Keystone)
        self._made_for: object = None
        self._unwarp: NDArray[np.floating] = np.eye(3)

    def follow(self, width_px: int, height_px: int) -> None:
        """Tell the painter and the scenes if any of them has changed."""
        context, painter, display = self._context, self._painter, self._context.config.display
        if (view := (width_px, height_px, self._keystone.value, display)) != self._made_for:
            keystone = self._keystone.value or Keystone()
            warp = keystone.warp(mirrored=display.rear_projection)
            painter.set_view(width_px, height_px, warp, display.rotate)
            self._made_for, self._unwarp = view, np.linalg.inv(keystone.warp(mirrored=False))
        context.area, context.scale = painter.area, painter.scale

    def in_picture(self, event: MouseEvent) -> MouseEvent:
        """Return the event with its place from 0 to 1 over the picture, and not the window."""
        # A mouse and a touch screen are on the visitor's side of a mirror. A touch screen turns
        # with its display, but a mouse's right is always the visitor's.
        turn = rotation(-self._context.config.display.rotate if event.finger else 0)
        self._context.input.mouse_in_window = seen = project(turn, event.x, event.y)
        x, y = map(clamp, project(self._unwarp, *seen))
        return event._replace(x=x, y=y)
