import pytest

from benchmarks.speed.hands import (
    DEFAULT,
    LOW_POINTS_S,
    SETTINGS,
    SHALLOW_S,
    detection_score,
    firing_times_s,
)
from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.drumming import RIM, AirDrum, AirStrike
from inkbeat.hands.frames import SensorFrame
from inkbeat.hands.settings import DrumSettings, HandsSettings
from inkbeat.simulation.hands import HandPose, drumming_frames, pointing_frames, with_noise

EACH = [
    AirStrike(0, False, "right"),
    AirStrike(1, False, "left"),
    AirStrike(2, True, "right"),
    AirStrike(3, True, "left"),
]


def detected(frames, calibration=DEFAULT, **drum):
    return AirDrum(HandsSettings(drum=DrumSettings(**drum)), calibration).update(frames)


def colours(strikes):
    return "".join("k" if strike.kat else "d" for strike in strikes)


def test_every_recorded_full_strike_fires_once_and_no_later_than_its_lowest_point(recordings):
    for side, times_s in firing_times_s(recordings["alternating-strokes"]).items():
        full = [time_s for time_s in times_s if time_s > SHALLOW_S]
        assert len(times_s) - len(full) <= (side == "left")
        for fired_s, low_s in zip(full, LOW_POINTS_S[side], strict=True):
            assert low_s - 0.15 < fired_s <= low_s


@pytest.mark.parametrize(
    "name", ["waiting", "wave", "pinch", "pinch-and-move", "grab", "three-claps", "pointing"]
)
def test_a_hand_that_is_not_drumming_fires_nothing(recordings, name):
    assert detected(recordings[name]) == []


@pytest.mark.parametrize(("per_s", "hands"), [(2, 2), (6, 2), (4, 1)])
def test_noisy_strikes_with_dropouts_are_found(per_s, hands):
    result = detection_score(per_s, hands, range(4))
    assert result.recall >= 0.98
    assert result.false_share < 0.01


def test_a_noisy_hovering_or_slowly_sinking_hand_fires_nothing():
    high, low = HandPose(0.5, 0.2), HandPose(0.5, 0.9)
    frames = pointing_frames([(0, high), (10, high), (12, low), (14, low)])
    assert detected(with_noise(frames, noise_mm=1.6, dropouts_per_s=2)) == []


@pytest.mark.parametrize(
    ("drum", "expected"),
    [
        ({"layout": "zones"}, "ddkk"),
        ({"layout": "hands"}, "dkdk"),
        ({"layout": "hands", "mirrored": True}, "kdkd"),
    ],
)
def test_the_layout_names_the_colour(drum, expected):
    strikes = detected(drumming_frames(EACH), **drum)
    assert colours(strikes) == expected
    assert [strike.side for strike in strikes] == [strike.side for strike in EACH]


@pytest.mark.parametrize(("mirrored", "expected"), [(False, "ddkk"), (True, "kkdd")])
def test_one_hand_plays_both_colours(mirrored, expected):
    played = [strike._replace(side="left") for strike in EACH]
    frames = drumming_frames(played, settings=DrumSettings(layout="one_hand"))
    assert colours(detected(frames, layout="one_hand", mirrored=mirrored)) == expected


@pytest.mark.parametrize("layout", ["zones", "hands"])
@pytest.mark.parametrize("kat", [False, True])
@pytest.mark.parametrize("apart_s", [0, 0.04])
def test_both_hands_together_make_a_big_note_of_either_colour(layout, kat, apart_s):
    frames = drumming_frames([AirStrike(0, kat, "left"), AirStrike(apart_s, kat, "right")])
    first, second = detected(frames, layout=layout)
    assert (first.kat, first.together) == (kat, False)
    assert (second.time_s, second.kat, second.together) == (first.time_s, kat, True)
    assert first.side != second.side


def test_the_first_hand_of_a_big_note_waits_for_nobody():
    alone = firing_times_s(drumming_frames([AirStrike(0, False, "left")]))
    paired = firing_times_s(
        drumming_frames([AirStrike(0, False, "left"), AirStrike(0.04, False, "right")])
    )
    assert alone["left"] == paired["left"]
    assert -0.03 < alone["left"][0] <= 0


def test_quick_alternation_is_not_taken_for_big_notes():
    played = [AirStrike(n / 10, False, "left" if n % 2 else "right") for n in range(12)]
    strikes = detected(drumming_frames(played), layout="hands")
    assert colours(strikes) == "dk" * 6
    assert not any(strike.together for strike in strikes)


def test_hands_without_a_side_are_told_apart_by_place():
    frames = [
        SensorFrame(time_s, tuple(hand._replace(side=None) for hand in hands))
        for time_s, hands, _ in drumming_frames(EACH)
    ]
    assert colours(detected(frames, layout="hands")) == "dkdk"


def test_a_reversed_and_tilted_sensor_drums_the_same():
    box = HandCalibration(
        origin_mm=(160, 300, 0),
        right_mm=(-320, 0, 0),
        down_mm=(0, -120, -140),
        away_mm=(0, -99, 90),
    )
    assert colours(detected(drumming_frames(EACH, box), box)) == "ddkk"


def test_the_hands_are_shown_over_the_zone_that_they_would_play_until_they_leave():
    drum = AirDrum(SETTINGS, DEFAULT)
    frames = drumming_frames([AirStrike(0, True, "left"), AirStrike(5, False, "right")])
    drum.update(frame for frame in frames if frame.time_s < 0)
    right, left = drum.hands
    assert (left.side, left.kat, right.side, right.kat) == ("left", True, "right", False)
    assert -1 < left.x < -RIM < 0 < right.x < RIM
    assert left.height < right.height
    drum.update([], now_s=1)
    assert drum.hands == []
