import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkbeat.chart.judging.judge import Judge
from inkbeat.chart.judging.replay import Replay
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.notes import Kind
from inkbeat.errors import InputError
from tests.chart.judging.samples import chart_of

TIMES = st.floats(0, 3000)
NOTES = st.lists(st.tuples(TIMES, st.sampled_from(list(Kind))), max_size=25).map(
    lambda notes: [(ms, kind, None if kind.is_hit else ms + 400) for ms, kind in sorted(notes)]
)
STRIKES = st.builds(Strike, TIMES, st.booleans(), st.booleans(), st.sampled_from(["keys", "air"]))


@given(NOTES, st.lists(st.tuples(STRIKES, st.floats(-100, 60)), max_size=40))
def test_a_stored_replay_gives_the_same_score_however_the_frames_fell(notes, moves):
    judge = Judge(chart_of(*notes), air_leniency=1.75)
    for strike, lag_ms in sorted(moves):
        judge.advance(strike.time_ms + lag_ms)
        judge.strike(strike)
    stored = Replay(judge.chart, tuple(judge.strikes), judge.air_leniency).to_bytes()
    assert Replay.from_bytes(stored).tally() == judge.finish()


def test_a_damaged_replay_is_refused():
    with pytest.raises(InputError, match="damaged"):
        Replay.from_bytes(Replay(chart_of(), (), 1).to_bytes()[:-5])
