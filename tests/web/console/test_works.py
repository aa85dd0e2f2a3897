import csv
import io


def test_titles_stay_text_in_pages_and_tables(staff, services, chart_bytes):
    title = '=1+1,"<script>夜\r\n'
    work = services.store.works.add("chart", chart_bytes, title=title)
    services.store.flush()
    for path in ("/works", f"/works/{work.id}"):
        assert "&lt;script&gt;夜" in staff.get(path).text
    table = staff.get("/works.csv").data.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(table, newline="")))[1][2] == f"'{title}"
    assert staff.get(f"/works/{work.id}/as/tja").status_code == 200
