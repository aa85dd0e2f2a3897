import random
from contextlib import closing

import pytest

from inkbeat.activities.editing.activity import EditorActivity
from inkbeat.activities.editing.workspace import ChartWorkspace
from inkbeat.activities.songs import SongList
from inkbeat.activities.visit import VisitState
from inkbeat.audio.mixer import Mixer
from inkbeat.audio.settings import AudioSettings
from inkbeat.chart.levels import Level
from inkbeat.kiosk.library import Library
from inkbeat.partner.adaptation.visitor import Adaptation
from inkbeat.partner.settings import PartnerSettings


@pytest.fixture
def new_workspace(song, store, home):
    """Make the workspace of a new visit, as after a kill if the last was not closed."""
    return lambda: ChartWorkspace(VisitState(0), store, SongList(Library(home), lambda: [song]))


@pytest.fixture
def workspace(new_workspace):
    return new_workspace()


@pytest.fixture
def chart(workspace, song):
    """A blank open chart."""
    return workspace.open_or_continue(song, Level.HARD, None)


@pytest.fixture
def adaptation():
    """A partner that counts its training data, but does not learn."""
    with closing(Adaptation(PartnerSettings(strategy="none"))) as opened:
        opened.wait()
        yield opened


@pytest.fixture
def clock(chart):
    """The time spent in the editor's `update`."""
    return lambda: chart.document.edit_counts.seconds


@pytest.fixture
def mixer(clock):
    with closing(Mixer(AudioSettings(), clock=clock, silent=True)) as opened:
        yield opened


@pytest.fixture
def editor(chart, mixer, adaptation, clock):
    random.seed(1)
    return EditorActivity(chart, mixer, adaptation, clock)
