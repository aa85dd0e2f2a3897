import pytest

from benchmarks.speed.hands import SETTINGS, tracked
from inkbeat.errors import InputError
from inkbeat.hands.sources import SensorStatus, open_replay, recording
from inkbeat.hands.sources.recording import LOOP_GAP_S, read_recording
from inkbeat.hands.sources.selector import open_leap


@pytest.fixture
def lines(message):
    return [message(7e9 + 1e4 * n, x=n) for n in range(51)]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "hand.jsonl"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def test_a_frame_is_read_into_a_hand(saved, message):
    ((time_s, (hand,), _),) = read_recording(saved(message(123)))
    assert (time_s, hand.id, hand.side, hand.pinch, hand.pointing) == (0, 3, "right", 0.25, True)
    assert (hand.tip_mm, hand.palm_mm, hand.finger_mm) == (
        (-10, 195, -70),
        (10, 200, 30),
        (0, -10, -75),
    )


def test_it_loops_on_the_callers_clock_and_the_hand_leaves_at_the_seam(saved, lines):
    source = open_replay(SETTINGS, saved("\n".join(lines)))
    frames = [frame for n in range(130) for frame in source.poll(1000 + n / 60)]
    assert [frame.hands[0].palm_mm[0] for frame in frames] == list(range(51)) * 3
    assert frames[51].time_s == pytest.approx(1000.5 + LOOP_GAP_S)
    assert {sample.id for sample in tracked(frames)} == {1, 2, 3}
    assert source.status is SensorStatus.STREAMING


def test_a_leap_of_the_clock_skips_ahead_and_a_step_back_repeats_nothing(saved, lines):
    source = open_replay(SETTINGS, saved("\n".join(lines)))
    source.poll(0)
    frames = source.poll(1e7)
    assert 1e7 - 10.01 < frames[0].time_s < frames[-1].time_s <= 1e7
    assert source.poll(5) == source.poll(1e7) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it_reads_the_same(saved, lines, encoding):
    clean = read_recording(saved("\n".join(lines)))
    text = "\r\n".join(['{"version":6}', "", *lines, "  ", ""])
    assert read_recording(saved(text, encoding)) == clean


@pytest.mark.parametrize("value", ["NaN", "null"])
def test_a_lost_number_costs_only_that_frame(saved, lines, value):
    lines[30] = lines[30].replace("[30, 200", f"[{value}, 200")
    frames = read_recording(saved("\n".join(lines)))
    assert [n for n, frame in enumerate(frames) if not frame.hands[0].is_plausible] == [30]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"timestamp": 8e9, "hands": [', "not one whole JSON frame"),
        ("[1, 2]", "not a Leap frame"),
        ('{"hands": []}', "not a Leap frame"),
        ('{"timestamp": 8e9, "hands": [{"id": 1}]}', "hands.0.palmPosition"),
        ('{"timestamp": NaN, "hands": []}', "timestamp"),
        ('{"timestamp": 1, "hands": []}', "runs backwards"),
    ],
)
def test_a_bad_line_is_named(saved, lines, line, cause):
    with pytest.raises(InputError, match=rf"hand\.jsonl, line 3: .*{cause}"):
        read_recording(saved("\n".join([*lines[:2], line])))


def test_an_empty_missing_or_huge_file_is_refused(saved, lines, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no Leap frames"):
        read_recording(saved(""))
    with pytest.raises(InputError, match="No such file"):
        read_recording(tmp_path / "absent.jsonl")
    monkeypatch.setattr(recording, "MAX_MB", 0.001)
    with pytest.raises(InputError, match="at most"):
        read_recording(saved("\n".join(lines)))


def test_no_source_gives_no_frames():
    source = open_leap(SETTINGS)
    assert (source.poll(0), source.status) == ([], SensorStatus.ABSENT)
