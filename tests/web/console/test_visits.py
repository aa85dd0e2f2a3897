from datetime import datetime

import pytest

from inkbeat.kiosk.store.visits import VisitRow
from inkbeat.web.console.visits import by_hour


def test_visits_are_counted_by_local_hour_with_their_median_length():
    visits = [(10, 20), (10, 40), (10, 600), (12, 5)]
    hours = by_hour([VisitRow(datetime(2030, 1, 1, h, 59).timestamp(), s, "") for h, s in visits])
    assert hours == {10: (3, 40), 11: (0, 0), 12: (1, 5)}


@pytest.mark.parametrize("day", ["x", "0001-01-01", "9999-12-31"])
def test_a_wrong_day_is_refused(staff, day):
    assert staff.get(f"/visits?day={day}").status_code == 400
