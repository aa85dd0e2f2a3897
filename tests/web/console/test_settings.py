import re

import pytest


@pytest.mark.parametrize(
    "form",
    [{"volume": "101"}, {"mode": "x"}, {"monday": "10-6"}, {"holidays": "1/2/30"}, {"hours": "?"}],
)
def test_a_wrong_setting_saves_nothing(staff, services, form):
    before = services.config
    answer = staff.post("/settings", data={"friday": "9-12"} | form)
    assert (answer.status_code, services.config) == (400, before)
    assert 'value="9-12"' in answer.text


def test_hours_that_are_saved_but_not_followed_say_so(staff):
    answer = staff.post("/settings", data={"monday": "closed"}, follow_redirects=True)
    assert "still always open" in answer.text


def test_the_choice_of_mode_offers_every_mode_by_its_label(staff):
    offered = re.findall(r'name="mode" value="(\w+)".*?<span>(\w+)', staff.get("/settings").text)
    assert offered == [("both", "Both"), ("canvas", "Drawing"), ("chart", "Drumming")]
