import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from inkbeat.ui.keystone import SQUARE, Keystone, project

places = st.tuples(st.floats(-1, 2), st.floats(-1, 2))


@given(st.tuples(places, places, places, places))
def test_the_corners_land_where_they_are_put_and_the_picture_never_folds(wanted):
    keystone = Keystone()
    for corner, place in enumerate(wanted):
        keystone = keystone.moved(corner, *place)
    warp = keystone.warp(mirrored=False)
    for own, placed in zip(SQUARE, keystone.corners, strict=True):
        assert project(warp, *own) == pytest.approx(placed, abs=1e-6)
        assert (warp @ (*own, 1))[2] > 0


def test_a_stored_corner_far_from_its_place_is_refused():
    with pytest.raises(ValidationError):
        Keystone(corners=SQUARE[::-1])
