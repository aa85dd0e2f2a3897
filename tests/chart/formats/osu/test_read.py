import pytest

from inkbeat.chart.formats.osu.read import OtherModeError, read_osu
from inkbeat.chart.levels import Level
from inkbeat.chart.notes import Kind, Note
from inkbeat.errors import InputError


def osu(objects="0,0,0,1,0", points="0,500", version=14, general="Mode: 1", name="Oni"):
    return (
        f"osu file format v{version}|[General]|AudioFilename: a.mp3|{general}|[Metadata]|"
        f"Title:Romaji|TitleUnicode:曲 // 2|Version:{name}|[Difficulty]|SliderMultiplier:1.4|"
        f"[TimingPoints]|{points}|[HitObjects]|{objects}|"
    ).replace("|", "\n")


def chart(*args, **options):
    return read_osu(osu(*args, **options), "x.osu").charts[0]


def test_hit_sounds_give_kinds_20_ms_later_in_time_order():
    assert chart("0,0,300,1,12|junk|0,0,0.5,5,0|0,0,100,1,2|0,0,200,1,4 // big").notes == (
        Note(20.5, Kind.DON),
        Note(120, Kind.KAT),
        Note(220, Kind.BIG_DON),
        Note(320, Kind.BIG_KAT),
    )


def test_files_before_version_5_are_24_ms_later_still():
    song = read_osu(osu(version=4, general="Mode:1|PreviewTime:1000"), "x.osu")
    assert song.charts[0].notes[0].time_ms == song.charts[0].timing.tempos[0].time_ms == 44
    assert song.preview_ms == 1044


def test_a_drumroll_lasts_by_its_slides_length_and_velocity():
    found = chart("0,0,1000,2,4,L,2,140|0,0,3000,12,0,4000", "0,500|1000,-50,4,1,0,100,0,0")
    assert found.notes == (Note(1020, Kind.BIG_ROLL, 1520), Note(3020, Kind.SWELL, 4020))


def test_a_green_line_wins_over_a_red_one_at_its_time_and_a_red_one_resets_it():
    found = chart(points="0,-50,4,1,0,100,0,1|0,500,3,1,0,100,1,0|900,250|950,NaN,4,1,0,100,0,0")
    assert found.timing.tempos == ((20, 120, 3), (920, 240, 4))
    assert found.scrolls == ((20, 2), (920, 1))
    assert found.kiai == ((20, 920),)


def test_a_beat_length_of_zero_is_the_shortest_that_osu_allows():
    found = chart("0,0,400,1,0|0,0,900,2,0,L,1,1400|0,0,3000,1,8", "0,400|800,0|1200,400")
    assert found.timing.tempos == ((20, 150, 4), (820, 10_000, 4), (1220, 150, 4))
    assert found.notes == (Note(420, Kind.DON), Note(920, Kind.ROLL, 980), Note(3020, Kind.KAT))


def test_lower_case_keys_and_stray_spaces_change_nothing():
    untidy = "\n".join(f"  {line.lower().replace(':', ' : ')} " for line in osu().split("\n"))
    song = read_osu(untidy, "x.osu")
    assert (song.title, song.audio_name) == ("曲 // 2", "a.mp3")
    assert song.charts[0].notes == chart().notes


def test_the_level_comes_from_the_name_or_else_the_density():
    assert chart(name="Someone's Futsuu").level is Level.NORMAL
    assert chart(name="Dream").level is Level.EASY
    assert chart("|".join(f"0,0,{100 * i},1,0" for i in range(30)), name="Dream").level is Level.ONI


@pytest.mark.parametrize(("general", "game"), [("", "osu!standard"), ("Mode: 3", "osu!mania")])
def test_other_modes_are_refused_by_name_and_still_give_their_song(general, game):
    with pytest.raises(OtherModeError, match=game) as refusal:
        chart(general=general)
    assert refusal.value.song.audio_name == "a.mp3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (osu(points="0,inf"), "line 12: .* endless"),
        (osu(points=""), "gives a tempo"),
        (osu("0,0,1e12,1,0"), "line 14: .* 3 hours"),
        (osu("0,0,0,8,0"), "line 14: .* no end"),
        (osu() + "256,192,10", "line 15: .* cut short"),
        (osu().partition("[Hit")[0], "cut short"),
        ("hello", "not an osu! chart"),
        (osu("0,0,0,1,0|" * 100_001), "100,000 notes"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(InputError, match=f"x.osu.*{cause}"):
        read_osu(text, "x.osu")
