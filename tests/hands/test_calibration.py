import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from inkbeat.hands.calibration import HandCalibration

SHEARED = HandCalibration(
    origin_mm=(90, 300, -20), right_mm=(-200, 10, 30), down_mm=(15, -110, 40), away_mm=(5, 30, 90)
)


@given(st.tuples(*[st.floats(-1, 2)] * 3))
def test_the_two_directions_of_the_map_agree(place):
    assert SHEARED.to_picture(SHEARED.to_sensor(*place)) == pytest.approx(place, abs=1e-9)


def test_by_default_up_is_up_and_behind_the_sensor_is_deep():
    default = HandCalibration.default()
    assert default.to_picture((-160, 320, 40)) == (0, 0, 0)
    assert default.to_picture((160, 130, -120)) == pytest.approx((1, 1, 1))
    assert default.upward == pytest.approx((0, 1, 0))


def test_the_first_stored_format_opens_and_is_what_is_written():
    stored = (
        '{"version":1,"origin_mm":[90.0,300.0,-20.0],"right_mm":[-200.0,10.0,30.0],'
        '"down_mm":[15.0,-110.0,40.0],"away_mm":[5.0,30.0,90.0]}'
    )
    SHEARED.to_picture((0, 0, 0))
    assert HandCalibration.model_validate_json(stored) == SHEARED
    assert SHEARED.model_dump_json() == stored


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"right_mm": (0, 0, 0)},
        {"away_mm": (-200, 10, 30)},
        {"origin_mm": (float("nan"), 0, 0)},
    ],
)
def test_a_damaged_calibration_is_refused(damage):
    with pytest.raises(ValidationError):
        HandCalibration.model_validate(SHEARED.model_dump() | damage)
