import json
import time

import pytest

from inkbeat.hands.sources.live import LiveSource


@pytest.fixture
def message():
    """Make the JSON of a v6 frame with one pointing right hand."""

    def make(timestamp_us, x=10.0):
        hand = {
            "id": 3,
            "type": "right",
            "palmPosition": [x, 200, 30],
            "direction": [0, 0, -1],
            "palmNormal": [0, -1, 0],
            "pinchStrength": 0.25,
            "grabStrength": 0,
        }
        digits = [
            {"handId": 3, "type": 0, "tipPosition": [-60, 190, 10], "mcpPosition": [-20, 190, 70]},
            {"handId": 3, "type": 1, "tipPosition": [-10, 195, -70], "mcpPosition": [-10, 205, 5]},
        ]
        return json.dumps(
            {"id": 1, "timestamp": timestamp_us, "hands": [hand], "pointables": digits}
        )

    return make


@pytest.fixture
def live():
    """Start a source on these connections that retries quickly, and close it after the test."""
    sources = []

    def start(*connections, silent_s=20, give_up_s=30):
        sources.append(
            LiveSource(connections, retry_s=0.02, silent_s=silent_s, give_up_s=give_up_s)
        )
        return sources[-1]

    yield start
    for source in sources:
        source.close()


@pytest.fixture
def collect(until):
    def frames_from(source, count):
        frames = []
        until(lambda: frames.extend(source.poll(time.monotonic())) or len(frames) >= count)
        return frames

    return frames_from
