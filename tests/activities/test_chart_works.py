from inkbeat.activities.chart_works import store_chart
from inkbeat.chart.formats.stored import set_from_json
from inkbeat.chart.levels import Level


def test_a_chart_is_stored_with_its_song(song, store):
    chart = song.chart(Level.EASY)
    work = store_chart(store, song, chart)
    store.flush()
    stored = set_from_json(store.works.data(work.id).decode())
    assert (work.title, work.song_id) == (song.title, song.id)
    assert (stored.title, stored.audio_name, stored.charts) == (
        song.title,
        song.audio.name,
        (chart,),
    )
