from datetime import date, datetime


def test_the_days_best_is_for_one_day_song_and_level(store):
    noon_s = datetime(2030, 5, 5, 12).timestamp()
    rounds = [("a", "oni", 5, 0), ("a", "oni", 7, 1), ("a", "oni", 99, -86400)]
    for song, level, points, later_s in [*rounds, ("a", "easy", 98, 0), ("b", "oni", 97, 0)]:
        played = {"accuracy": 1, "combo": 1, "replay": b"", "played_s": noon_s + later_s}
        store.scores.add(song, level, points=points, **played)
    store.flush()
    assert [s.points for s in store.scores.best_of_day("a", "oni", day=date(2030, 5, 5))] == [7, 5]
