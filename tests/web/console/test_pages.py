import csv
import io
from datetime import datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families

from inkbeat.files import write_durably
from inkbeat.kiosk.library import disk_quota
from inkbeat.kiosk.store import VisitRow
from inkbeat.web.console.visits import by_hour


def test_healthz_fails_with_no_display(staff):
    answer = staff.get("/healthz")
    assert (answer.status_code, answer.json["status"]) == (503, "down")


def test_the_displays_problems_reach_the_page_healthz_and_metrics(staff, display):
    display.problems.set("sensor", "Wipe the <glass>.")
    display.store.visits.add(0, 90, "canvas")
    display.store.flush()
    assert "Wipe the &lt;glass&gt;." in staff.get("/").text
    assert staff.get("/healthz").json["status"] == "degraded"
    families = text_string_to_metric_families(staff.get("/metrics").text)
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["inkbeat_up",] == values["inkbeat_problem", "sensor"] == 1
    assert values["inkbeat_visit_seconds_total", "canvas"] == 90


def test_titles_stay_text_in_pages_and_tables(staff, service, chart_bytes):
    title = '=1+1,"<script>夜\r\n'
    work = service.store.works.add("chart", chart_bytes, title=title)
    service.store.flush()
    for path in ("/works", f"/works/{work.id}"):
        assert "&lt;script&gt;夜" in staff.get(path).text
    table = staff.get("/works.csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(table, newline="")))[1][2] == f"'{title}"
    assert staff.get(f"/works/{work.id}/as/tja").status_code == 200


def test_staff_find_and_delete_a_named_style(staff, service):
    for name in ("KIND", "<RUDE>"):
        service.store.styles.save(name, b"style")
    service.store.flush()
    found = staff.get("/works/styles?find=rude").text
    assert "&lt;RUDE&gt;" in found and "KIND" not in found
    staff.post("/works/styles/delete", data={"name": "<RUDE>"})
    assert service.store.styles.names() == ["KIND"]


def test_staff_are_told_of_songs_that_wait_for_room_and_can_clear_the_inbox(staff, service):
    library = service.library
    upload(staff, "a.mp3")
    for path in (library.no_room_mark, library.refused_folder / "b.mp3"):
        write_durably(path, b"")
    assert "waiting for room" in staff.get("/healthz").json["problems"]["songs"]
    assert "Waiting for room on the disk: a.mp3." in staff.get("/songs").text
    staff.post("/songs/waiting/delete")
    assert [path.name for path in library.inbox.rglob("*.mp3")] == ["b.mp3"]
    assert "songs" not in staff.get("/healthz").json["problems"]
    staff.post("/songs/refused/delete")
    assert not library.refused_folder.exists()


def test_visits_are_counted_by_local_hour_with_their_median_length():
    visits = [(10, 20), (10, 40), (10, 600), (12, 5)]
    hours = by_hour([VisitRow(datetime(2030, 1, 1, h, 59).timestamp(), s, "") for h, s in visits])
    assert hours == {10: (3, 40), 11: (0, 0), 12: (1, 5)}


@pytest.mark.parametrize(
    "form",
    [{"volume": "101"}, {"mode": "x"}, {"monday": "10-6"}, {"holidays": "1/2/30"}, {"hours": "?"}],
)
def test_a_wrong_setting_saves_nothing(staff, service, form):
    before = service.config
    answer = staff.post("/settings", data={"friday": "9-12"} | form)
    assert (answer.status_code, service.config) == (400, before)
    assert 'value="9-12"' in answer.text


def test_hours_that_are_saved_but_not_followed_say_so(staff):
    answer = staff.post("/settings", data={"monday": "closed"}, follow_redirects=True)
    assert "still always open" in answer.text


@pytest.mark.parametrize("day", ["x", "0001-01-01", "9999-12-31"])
def test_a_wrong_day_is_refused(staff, day):
    assert staff.get(f"/visits?day={day}").status_code == 400


def upload(staff, *names):
    return staff.post("/songs", data={"files": [(io.BytesIO(b"sound"), name) for name in names]})


def test_an_upload_lands_whole_in_one_folder_of_the_inbox(staff, home):
    assert upload(staff, "../../夜 祭.MP3", ".a.tja", "x" * 300 + ".ogg").status_code == 303
    [folder] = (home / "inbox").iterdir()
    assert {path.name for path in folder.iterdir()} == {"夜 祭.MP3", "_.a.tja", "x" * 200 + ".ogg"}


def test_an_upload_is_refused_with_its_cause_and_leaves_nothing(staff, app, home, monkeypatch):
    assert "notes.pdf is not a song" in upload(staff, "a.mp3", "notes.pdf").text
    assert "Two files" in upload(staff, "a.mp3", "a.mp3").text
    monkeypatch.setattr(disk_quota, "RESERVE_BYTES", 10**18)
    assert "no room" in upload(staff, "a.mp3").text
    app.config["MAX_CONTENT_LENGTH"] = 10
    assert upload(staff, "a.mp3").status_code == 413
    assert list(home.glob("inbox/*")) == []
