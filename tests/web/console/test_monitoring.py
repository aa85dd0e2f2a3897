from prometheus_client.parser import text_string_to_metric_families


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
