import pytest

from inkbeat.hands.calibration import HandCalibration
from inkbeat.hands.camera.visitors import RaisedHands
from inkbeat.hands.drumming import AirDrum
from inkbeat.hands.settings import HandsSettings
from inkbeat.hands.tracker import HandTracker

DEFAULT = HandCalibration.default()


def frames(script):
    """Each entry is one picture's sightings by number, at 30 a second."""
    raised = RaisedHands(furthest_m=3.2)
    return [raised.update(seen, n / 30, (640, 480)) for n, seen in enumerate(script)]


def pointers(script, camera_calibration=None):
    sensed = frames(script)
    return HandTracker(HandsSettings(), DEFAULT, camera_calibration).update(
        sensed, len(sensed) / 30
    )


@pytest.mark.parametrize(("mm_per_px", "x", "y"), [(2.5, 250, 300), (3.7, 450, 200)])
def test_a_hand_starts_in_the_middle_and_covers_the_mirrored_picture_at_any_distance(
    sighting, mm_per_px, x, y
):
    moves_mm = [0] * 20 + [*range(0, 270, 10)] + [260] * 5
    samples = pointers(
        [{1: sighting(x - mm / mm_per_px, y - 0.6 * mm / mm_per_px, mm_per_px)} for mm in moves_mm]
    )
    assert samples[0][1:5] == pytest.approx((0.5, 0.5, 0.5, True))
    assert (samples[-1].x, samples[-1].y) == (1, 0)


def test_a_hand_raised_at_the_edge_of_the_view_gets_a_reach_that_lies_within_it(sighting):
    places = [(90, 450)] * 20 + [(90 - 2 * n, 450) for n in range(32)]
    samples = pointers([{1: sighting(*place)} for place in places])
    assert samples[-1].x > 0.98


@pytest.mark.parametrize(
    "hand_at",
    [
        lambda make, n: make(300, 300, turn_deg=170),
        lambda make, n: make(300, 300, shape="fist"),
        lambda make, n: make(300, 300, shape="pinch"),
        lambda make, n: make(12 * n, 300),
        lambda make, n: make(300, 300, mm_per_px=7),
        lambda make, n: make(300, 300, turn_deg=0 if n % 20 < 6 else 170),
    ],
    ids=["hangs", "holds a cup", "holds a ticket", "walks past", "is far off", "swings"],
)
def test_a_hand_that_is_not_raised_to_the_camera_never_counts(sighting, hand_at):
    assert not any(frame.hands for frame in frames({1: hand_at(sighting, n)} for n in range(50)))


def test_a_hand_behind_the_visitor_never_counts_even_while_theirs_is_down_or_lost(sighting):
    lowered = {1: sighting(200, 400, 2, turn_deg=180)}
    near, far = {1: sighting(200, 300, 2)}, {2: sighting(500, 200, 4)}
    sensed = frames([near] * 20 + [near | far] * 30 + [lowered | far] * 90 + [far] * 90)
    assert {hand.id for frame in sensed for hand in frame.hands} == {1}


def test_a_nearer_visitor_takes_over_from_the_background_and_a_friend_joins(sighting):
    far, near = {1: sighting(500, 200, 4)}, {2: sighting(200, 300, 2)}
    friend, third = {3: sighting(400, 300, 2.6)}, {4: sighting(550, 400, 2)}
    script = [far] * 20 + [far | near] * 20 + [far | near | friend | third] * 20
    assert [[hand.id for hand in f.hands] for f in frames(script)[19::20]] == [[1], [2], [2, 3]]


def test_a_lost_hand_carries_on_at_once_and_a_lowered_one_leaves(sighting):
    script = [{1: sighting(300, 300)}] * 20 + [{}] * 3 + [{2: sighting(320, 300, shape="fist")}]
    sensed = frames(script + [{2: sighting(320, 300, turn_deg=180)}] * 20)
    assert [hand.id for hand in sensed[23].hands] == [1]
    assert not sensed[-1].hands


@pytest.mark.parametrize("shape", ["pinch", "fist"])
def test_closing_the_hand_lifts_the_pen_and_leaves_the_cursor(sighting, shape):
    opened, closed = {1: sighting(300, 300)}, {1: sighting(300, 300, shape=shape)}
    samples = pointers([opened] * 20 + [closed] * 10)
    assert (samples[0].pen_down, samples[-1].pen_down) == (True, False)
    assert samples[-1][1:3] == pytest.approx(samples[0][1:3], abs=0.02)


def test_a_hand_that_grows_goes_deeper(sighting):
    samples = pointers([{1: sighting(320, 280, size)} for size in [2.4] * 20 + [2.0] * 30])
    assert samples[-1].depth == pytest.approx(0.85, abs=0.05)


def test_a_camera_has_a_calibration_of_its_own(sighting):
    narrow = HandCalibration(
        origin_mm=(-100, 60, 100), right_mm=(200, 0, 0), down_mm=(0, -120, 0), away_mm=(0, 0, -200)
    )
    script = [{1: sighting(320 - n, 300)} for n in [0] * 20 + [*range(21)] + [20] * 20]
    samples = pointers(script, narrow)
    assert samples[-1].x - samples[0].x == pytest.approx(48 / 200, abs=0.04)


def test_the_drum_lies_where_the_hand_is_raised_and_strikes_are_timed_between_frames(sighting):
    def hand_at(time_s):
        down_px = 40 * max(0, 1 - (min(abs(time_s - 1.012), abs(time_s - 2.02)) / 0.12) ** 2)
        return {1: sighting(500 - 70 * min(max(4 * (time_s - 1.3), 0), 1), 300 + down_px)}

    strikes = AirDrum(HandsSettings(), DEFAULT).update(frames(hand_at(n / 30) for n in range(75)))
    assert [strike.kat for strike in strikes] == [False, True]
    assert [strike.time_s for strike in strikes] == pytest.approx([1.012, 2.02], abs=0.004)


@pytest.mark.parametrize("pose", [{"shape": "fist"}, {"shape": "pinch"}, {"turn_deg": 100}])
def test_a_hand_that_is_held_up_closed_or_level_is_reported_until_it_opens(sighting, pose):
    sensed = frames([{1: sighting(160, 300, **pose)}] * 20 + [{1: sighting(160, 300)}] * 10)
    assert sensed[19].unready_at == pytest.approx((0.75, 0.6), abs=0.07)
    assert (len(sensed[-1].hands), sensed[-1].unready_at) == (1, None)


def test_a_hanging_or_far_hand_and_a_painters_other_one_are_not_reported(sighting):
    others = {2: sighting(100, 400, turn_deg=170), 3: sighting(500, 100, 7, "fist")}
    painter = {1: sighting(300, 300), 4: sighting(500, 300, shape="fist")}
    assert not any(frame.unready_at for frame in frames([others] * 20 + [painter] * 20))
