import logging
import os

from inkbeat.logs import FILE_LIMIT_BYTES, logging_as, recent_logs


def test_the_log_goes_to_the_journal_only_when_stderr_is_the_journal(home, monkeypatch, capfd):
    sent = []
    monkeypatch.setattr("systemd.journal.sendv", lambda *fields: sent.extend(fields))
    for text, stream in [
        ("inherited", "1:1"),
        ("ours", "{0.st_dev}:{0.st_ino}".format(os.fstat(2))),
    ]:
        monkeypatch.setenv("JOURNAL_STREAM", stream)
        with logging_as("display", home):
            logging.getLogger("inkbeat.test").warning(text)
    assert [field for field in sent if field.startswith("MESSAGE=")] == ["MESSAGE=ours"]
    assert capfd.readouterr().err.split()[1:] == ["inherited"]


def test_the_log_is_bounded_and_survives_half_a_line(home):
    with logging_as("display", home):
        for number in range(700):
            logging.getLogger("inkbeat.test").info("%d %s", number, "x" * 1000)
    assert sum(path.stat().st_size for path in (home / "logs").iterdir()) <= 2 * FILE_LIMIT_BYTES
    with (home / "logs" / "display.log").open("a") as file:
        file.write('[17, "INFO", "disp')
    assert [line.text[:3] for line in recent_logs(home, 3)][:2] == ["699", "698"]
