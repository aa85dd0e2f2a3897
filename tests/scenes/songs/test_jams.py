from inkbeat.activities.chart_works import store_chart
from tests.scenes.play.rounds import play, scene_of
from tests.scenes.songs.test_songs import retitled


def test_an_earlier_visitors_chart_is_played_against_its_makers_score(game, song, setup):
    harness, own = game(), setup(4)
    store = harness.services.store
    work = store_chart(store, song, own.chart)
    makers = play(harness, setup(4, work=work, leaderboard=f"work:{work.id}"), late_ms=50).score
    harness.context.end_visit()
    harness.step()
    harness.go("songs")
    harness.click("jams")
    harness.wait(0.3)
    harness.screenshot()
    assert harness.scene.cards[0].best == makers
    harness.click(f"jam:{work.id}")
    assert harness.scene.round.chart == own.chart
    challengers = play(harness, harness.scene.setup).score
    assert harness.scene.best == [challengers, makers]
    assert not harness.scene.round.setup.work  # So its maker's take-home link stays theirs.


def test_a_damaged_chart_is_refused_and_a_hidden_one_leaves_the_list(game, song):
    harness = game()
    works = harness.services.store.works
    work = works.add("chart", b"\xff{", song_id=song.id)
    harness.go("jams")
    harness.wait(0.3)
    harness.click(f"jam:{work.id}")
    assert scene_of(harness) == "jams"
    harness.services.store.flush()
    works.set_state([work.id], "hidden")
    works.staff_changes += 1
    harness.wait(0.1)
    assert scene_of(harness) == "songs"


def test_a_long_title_leaves_room_for_the_level_and_the_time(game, song, setup, texts_on_screen):
    harness = game()
    work = store_chart(harness.services.store, song, setup(4).chart)
    harness.go("jams")
    harness.scene.items = [(work, retitled(song, 1, "A symphony of a million years, and more"))]
    harness.wait(0.3)
    assert any(text.startswith("Hard  ·  ") for text in texts_on_screen(harness))
