from inkbeat.activities.round.lesson import SHOWN, TRIED, Lesson, is_lesson_due
from inkbeat.activities.visit import VisitState
from inkbeat.chart.judging.strikes import Strike
from inkbeat.chart.settings import PlaySettings


def test_the_lesson_is_due_once_a_visit_unless_it_is_turned_off():
    visit = VisitState(0)
    assert is_lesson_due(PlaySettings(), visit)
    assert not is_lesson_due(PlaySettings(lesson=False), visit)
    Lesson(visit)
    assert not is_lesson_due(PlaySettings(), visit)


def test_each_shown_note_is_demonstrated_once_at_its_time():
    lesson = Lesson(VisitState(0))
    shown = [(now_ms, lesson.demonstrate(now_ms)) for now_ms in range(0, 10_000, 100)]
    expected = [(note.time_ms, index) for index, note in enumerate(SHOWN)]
    assert [each for each in shown if each[1] is not None] == expected


def test_a_late_key_counts_but_not_the_wrong_colour_or_a_shown_note():
    strikes = [Strike(note.time_ms + 200, kat=False) for note in (*SHOWN, *TRIED)]
    assert Lesson(VisitState(0)).play(strikes) == [4, 5]
