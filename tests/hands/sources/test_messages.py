import json

from inkbeat.hands.sources.messages import parse_message


def test_a_tracker_that_reports_only_the_index_tip_is_followed_by_it():
    frame = {
        "timestamp": 1,
        "hands": [{"id": 7, "palmPosition": [0, 200, 0]}],
        "pointables": [{"handId": 7, "type": 1, "tipPosition": [40, 230, -60]}],
    }
    assert parse_message(json.dumps(frame)).hands[0].tip_mm == (40, 230, -60)
