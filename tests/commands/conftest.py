import subprocess
import sys

import pytest
from typer.testing import CliRunner

from inkbeat.commands import build_app

TJA = """TITLE:Tune
WAVE:tune.flac
OFFSET:-1
COURSE:Easy
#START
12000000,
5008,
#END
COURSE:Oni
#START
2222,
#END
"""


@pytest.fixture
def tja(tmp_path):
    path = tmp_path / "tune.tja"
    path.write_text(TJA)
    return path


@pytest.fixture
def run():
    """Run a command in this process, and return what it prints. Errors are raised."""

    def invoke(*arguments):
        words = list(map(str, arguments))
        return CliRunner().invoke(build_app(), words, catch_exceptions=False).stdout

    return invoke


@pytest.fixture
def inkbeat():
    """Run a command as a process of its own."""

    def launch(*arguments):
        command = [sys.executable, "-m", "inkbeat", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True)

    return launch
