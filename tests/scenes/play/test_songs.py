from dataclasses import replace


def retitled(song, number, title):
    return replace(song, id=str(number), record=song.record.model_copy(update={"title": title}))


def test_a_song_is_previewed_under_the_pointer_and_plays_on_into_its_page(game, song):
    harness = game()
    mixer = harness.services.mixer
    harness.mouse("move", *harness.button(f"song:{song.id}").box.centre)
    harness.wait(2)
    heard_ms = mixer.time_ms()
    assert song.preview.start_ms < heard_ms < song.preview.end_ms
    harness.click(f"song:{song.id}")
    assert mixer.time_ms() > heard_ms
    harness.press("ESCAPE")
    harness.press("ESCAPE")
    assert not mixer.playing


def test_any_of_500_songs_is_a_few_choices_away(start, song):
    titles = ["太鼓の達人" * 12, "Very long " * 30, " ", *(f"Song {n}" for n in range(497))]
    songs = [retitled(song, *each) for each in enumerate(titles)]
    harness = start("songs", songs=songs)
    harness.screenshot()
    harness.dwell("index")
    assert abs(harness.scene.page - 42) <= 1
    harness.go("songs")
    harness.press("PAGEUP")
    harness.screenshot()
    harness.click("song:499")
    harness.press("ESCAPE")
    assert songs[499] in harness.scene.shown
