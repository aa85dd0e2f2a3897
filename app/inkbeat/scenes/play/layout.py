"""The layout that the play scene, the lesson, the results and the latency scene share."""

from typing import NamedTuple

from inkbeat.ui.geometry import Box


class PlayLayout(NamedTuple):
    """The places of the branch, the lane, its target and the drum."""

    branch: Box
    lane: Box
    target: tuple[float, float]
    drum: Box

    @classmethod
    def of(cls, area: Box) -> "PlayLayout":
        x, y = area.centre
        lane = Box(0, y - 86, area.width, 200)
        return cls(
            branch=Box(0, y - 450, area.width, 320),
            lane=lane,
            target=(310, lane.centre[1]),
            drum=Box.around(x, y + 366, 750, 300),
        )
