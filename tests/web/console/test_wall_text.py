import pytest

PATH = "/settings/wall"


def test_a_title_wall_text_and_second_language_are_saved_as_text(staff, services):
    form = {"title": '<Ink> "&"', "wall_text": "In the\r\nair.", "second_language": "de"}
    page = staff.post(PATH, data=form, follow_redirects=True).text
    display = services.config.display
    assert (display.title, display.wall_text) == ('<Ink> "&"', "In the air.")
    assert '<option value="de" selected>Deutsch' in page
    assert "<Ink>" not in page


def test_an_old_page_saves_only_what_was_typed_on_it(staff, services):
    services.settings.save({"display.title": "Newer"})
    staff.post(PATH, data={"title": "", "shown-title": "", "wall_text": "Mine"})
    assert (services.config.display.title, services.config.display.wall_text) == ("Newer", "Mine")


@pytest.mark.parametrize(
    "form",
    [{"language": ""}, {"second_language": "xx"}, {"second_language": "en"}, {"title": "x" * 81}],
)
def test_a_refusal_saves_nothing_and_keeps_what_was_typed(staff, services, form):
    before = services.config
    answer = staff.post(PATH, data={"wall_text": "A long text"} | form)
    assert (answer.status_code, services.config) == (400, before)
    assert ">A long text</textarea>" in answer.text
