import math

from inkbeat.hands.tracks import TrackMatcher


def test_recorded_dropouts_under_200_ms_keep_the_hand_unless_its_number_went_to_another(recordings):
    bridged = 0
    for name, frames in recordings.items():
        matcher, last = TrackMatcher(motionless_s=15), {}
        for number, frame in enumerate(frames):
            ids = {track.hand.id: track.id for track in matcher.update(frame)}
            for hand in frame.hands:
                then, then_s, palm_mm, id = last.get(hand.id, (number, 0, None, None))
                if id and number - then > 1 and frame.time_s - then_s < 0.2:
                    kept = ids.get(hand.id) == id
                    assert kept or math.dist(palm_mm, hand.palm_mm) > 90, (name, then_s)
                    bridged += kept
                last[hand.id] = number, frame.time_s, hand.palm_mm, ids.get(hand.id)
    assert bridged >= 45
