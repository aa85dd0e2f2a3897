import subprocess
import sys
from contextlib import closing

import psutil

from inkbeat.kiosk.library.supervisor import LibrarySupervisor
from inkbeat.logs import recent_logs


def test_the_child_takes_a_song_from_the_inbox_and_tells_the_display_and_the_log(
    library, write_song, until
):
    write_song(library.inbox / "new.wav")
    supervisor = LibrarySupervisor(library)
    try:
        assert (supervisor.songs, supervisor.poll()) == ([], False)
        until(supervisor.poll, 240)
        until(lambda: "Song added: new" in str(recent_logs(library.data_folder)))
        assert [song.title for song in supervisor.songs] == ["new"]
    finally:
        supervisor.close()


def test_a_killed_importer_is_replaced_and_closing_ends_it(library, write_song, until, caplog):
    write_song(library.inbox / "new.wav")
    # Holding its lock keeps the importer from finishing.
    with library.lock("importer.lock"), closing(LibrarySupervisor(library)) as supervisor:
        killed = until(lambda: supervisor._importer)
        killed.kill()
        until(lambda: supervisor._importer not in (None, killed))
        pid = supervisor._importer.pid
        assert "stopped by signal 9" in caplog.text
    assert not psutil.pid_exists(pid)


def test_the_display_imports_nothing_heavy():
    code = "import sys, inkbeat.kiosk.library.supervisor; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"librosa", "scipy", "av", "onnxruntime"} & set(modules)
