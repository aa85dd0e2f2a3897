import html
import re

import pytest


@pytest.mark.parametrize(
    "form",
    [
        {"volume": "101"},
        {"mode": "x"},
        {"theme": "x"},
        {"monday": "10-6"},
        {"monday": "1-5"},
        {"monday": "09:00-05:00"},
        {"holidays": "1/2/30"},
        {"hours": "?"},
    ],
)
def test_a_wrong_setting_saves_nothing(staff, services, form):
    before = services.config
    answer = staff.post("/settings", data={"friday": "9-12"} | form)
    assert (answer.status_code, services.config) == (400, before)
    assert 'value="9-12"' in answer.text
    assert not re.search(r"(visit|audio|hours)\.[a-z]", answer.text)


def test_hours_that_are_saved_but_not_followed_say_so(staff):
    answer = staff.post("/settings", data={"monday": "closed"}, follow_redirects=True)
    assert "still always open" in answer.text


def test_the_paper_is_chosen_from_a_phone(staff, services):
    answer = staff.post("/settings", data={"theme": "dark"}, follow_redirects=True)
    assert "The paper is dark" in answer.text
    assert services.config.display.theme == "dark"


def test_the_choice_of_mode_offers_every_mode_by_its_label(staff):
    offered = re.findall(r'name="mode" value="(\w+)".*?<span>(\w+)', staff.get("/settings").text)
    assert offered == [("both", "Both"), ("canvas", "Drawing"), ("chart", "Drumming")]


def hours_form(page):
    fields = re.findall(r'<input (?:type="hidden" )?name="([\w-]+)" value="([^"]*)"', page.text)
    return {name: html.unescape(text) for name, text in fields}


def test_a_second_phone_changes_only_what_was_typed_on_it(staff, services):
    services.settings.save({"hours.closed_on": ["2030-05-01", "2030-06-01"]})
    form = hours_form(staff.get("/settings"))
    first = {"monday": "closed", "holidays": "2030-05-01, 2030-06-01, 2030-12-24 to 2030-12-26"}
    staff.post("/settings", data=form | first)
    second = {"friday": "8pm-2am", "holidays": "2030-05-01 2030-12-27"}
    page = staff.post("/settings", data=form | second, follow_redirects=True)
    saved = hours_form(page)
    assert (saved["monday"], saved["friday"]) == ("closed", "8pm-2am")
    assert saved["holidays"] == "2030-05-01, 2030-12-24 to 2030-12-27"
    assert "8:00 pm to 2:00 am the next day" in page.text
    assert "Tue 24 Dec 2030 to Fri 27 Dec 2030" in page.text


def test_a_day_that_two_phones_change_is_saved_only_after_a_warning(staff, services):
    form = hours_form(staff.get("/settings"))
    staff.post("/settings", data=form | {"monday": "closed", "sunday": "closed"})
    warned = staff.post("/settings", data=form | {"monday": "9-17"})
    assert "Monday to “closed”" in warned.text
    assert services.config.hours.monday == "closed"
    staff.post("/settings", data=hours_form(warned))
    assert (services.config.hours.monday, services.config.hours.sunday) == ("9-17", "closed")
