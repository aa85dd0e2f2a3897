import os

import pytest

from tests.installation.recovery.machine import booted
from tests.installation.recovery.root_files import CONFIG, build_root

# These need root and a few minutes, so only the script `run` beside them asks for them.
collect_ignore_glob = [] if os.environ.get("INKBEAT_TEST_UNITS") else ["test_*.py"]


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    root = tmp_path_factory.mktemp("kiosk") / "root"
    build_root(root)
    with booted(root) as running:
        running.wait_for_status()
        # From here on the display is as it is on any day but its first.
        running.run("systemctl", "stop", "inkbeat")
        running.run("inkbeat", "songs", "add", "--built-in")
        yield running


@pytest.fixture
def kiosk(machine):
    """The machine, with its display started afresh in attract and nothing wrong."""
    machine.run("systemctl", "stop", "inkbeat")
    machine.write("config.toml", CONFIG)
    machine.ask_store("[store.drafts.discard(name) for name in store.drafts.names()]")
    machine.restart()
    machine.wait_for_status(lambda status: status.scene == "attract" and not status.problems)
    logged = len(machine.log())
    yield machine
    print(machine.log()[logged:])


@pytest.fixture
def measured(capsys):
    def show(what, seconds):
        with capsys.disabled():
            print(f"\n    {what}: {seconds:.1f} s")

    return show
