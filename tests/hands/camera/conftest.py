import numpy as np
import pytest

from inkbeat.hands.camera.model_files import models_fault, models_folder
from inkbeat.hands.camera.sighting import Sighting


@pytest.fixture(scope="session")
def models():
    if models_fault(models_folder()):
        pytest.skip("the hand models are missing: run `inkbeat fetch-models`")


@pytest.fixture(scope="session")
def sighting():
    """Make the landmarks of an upright hand whose wrist is at a place in pixels."""

    def make(x, y, mm_per_px=2.4, shape="open", turn_deg=0):
        points = [(0, 0), (-25, -20), (-45, -40), (-60, -55), (-70, -70)]
        for across in (-28, -9, 9, 28):
            ups = (86, 120, 110, 92) if shape == "fist" else (86, 125, 150, 170)
            points += [(across, -up) for up in ups]
        if shape == "pinch":
            points[4] = (-38, -160)
        cos, sin = np.cos(np.radians(turn_deg)), np.sin(np.radians(turn_deg))
        flat = np.array(points) @ [[cos, sin], [-sin, cos]] / mm_per_px + (x, y)
        return Sighting(np.column_stack((flat, np.zeros(21))), 1.0)

    return make
