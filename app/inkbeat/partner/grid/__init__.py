"""The beat grid: tempo, offset and downbeat from the audio."""

from inkbeat.partner.grid.finder import FoundGrid, GridFinder, find_grid
from inkbeat.partner.grid.shifting import shift_downbeat

__all__ = ["FoundGrid", "GridFinder", "find_grid", "shift_downbeat"]
