"""Leads a participant to each of two charts, and then through the four ranking questions."""

from dataclasses import dataclass
from functools import partial

from pydantic import ValidationError

from inkbeat.activities.editing.open_chart import blank_chart, workspace_of
from inkbeat.activities.study.chart import QUESTIONS, STUDY_NAME, ChartTrial, plan
from inkbeat.chart.levels import Level
from inkbeat.errors import InputError
from inkbeat.kiosk.library import Song
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.editor.exporting import export
from inkbeat.scenes.editor.layout import layout_of, spread
from inkbeat.scenes.scene import Scene
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.geometry import Box
from inkbeat.ui.icons import Icon
from inkbeat.ui.theme import BODY, CORNER, HEADING, LARGE, mix
from inkbeat.ui.widgets.buttons import Button

STUDY_PATIENCE = 10.0
_DRAFT = "chart-study"
_THANKS_S = 6.0


@dataclass
class _Enrolment:
    trial: ChartTrial | None


def trial_of(context: SceneContext) -> ChartTrial | None:
    return _enrolment(context).trial


def _enrolment(context: SceneContext) -> _Enrolment:
    """A trial outlasts a kill, but not its visit."""
    visit = context.visit
    assert visit

    def restored() -> _Enrolment:
        visit.at_end.append(partial(context.store.drafts.discard, _DRAFT))
        saved = context.store.drafts.load(_DRAFT) if context.config.chart_study.enabled else None
        try:
            trial = ChartTrial.model_validate_json(saved.data if saved else b"")
        except ValidationError:
            return _Enrolment(None)
        if trial.is_charting:
            context.services.adaptation.reset(trial.strategies[trial.charts_done])
        return _Enrolment(trial)

    return visit.state(_Enrolment, restored)


class StudyScene(Scene):
    role = "chart"
    resumes_as = "study"
    idle_factor = STUDY_PATIENCE

    def __init__(
        self, context: SceneContext, has_finished: bool = False, resumed: bool = False
    ) -> None:
        """It stands in for the list of songs. `has_finished` says that the visitor chose Done."""
        super().__init__(context)
        self._enrolment = _enrolment(context)
        self._thanked_s: float | None = None
        self.update(0)
        if self.trial and self.trial.is_charting and not has_finished:
            self._back()

    @property
    def trial(self) -> ChartTrial | None:
        return self._enrolment.trial

    @property
    def step(self) -> str:
        """The name of the page: "waiting", "first", "second", "sure", a question or "thanks"."""
        trial = self.trial
        if not trial:
            return "waiting"
        if trial.charts_done < len(trial.song_ids):
            return "sure" if trial.is_charting else ("first", "second")[trial.charts_done]
        return (*QUESTIONS, "thanks")[len(trial.answers)]

    def update(self, elapsed_s: float) -> None:
        context = self.context
        if not self.trial and (songs := context.services.songs.ready()):
            try:
                number = context.store.study.next_participant(STUDY_NAME)
                self._enrolment.trial = plan(number, context.config.chart_study, songs)
                context.services.problems.set("study", None)
            except InputError as error:
                context.services.problems.set("study", f"{error}.")
        if self.step == "thanks":
            self._thanked_s = self._thanked_s or context.now_s
            if context.now_s - self._thanked_s > _THANKS_S:
                context.end_visit()

    def buttons(self) -> list[Button]:
        step, words, layout = self.step, self.context.words, layout_of(self.context.area)
        if step in QUESTIONS and self.trial:
            cards = Box.around(*layout.lane.centre, 1200, 300)._replace(y=layout.lane.y + 200)
            buttons = [
                Button(
                    name,
                    box,
                    partial(self._answer, number),
                    hotkeys=(str(number + 1),),
                    face=partial(self._draw_card, name, self._song(number)),
                )
                for number, (name, box) in enumerate(
                    zip(("first", "second"), cards.columns(2, 60), strict=True)
                )
            ]
            if self.trial.answers:
                (box,) = spread(layout.targets, [[300]], 0)
                undo = self.trial.answers.pop
                buttons.append(
                    Button("back", box, undo, words("stage.back"), icons.BACK, ("ESCAPE",))
                )
            return buttons
        left, right = spread(layout.targets, [[400, 400]], 48)
        if step == "sure":
            back = Button(
                "back", left, self._back, words("editor.carry_on"), icons.PEN, ("ESCAPE",)
            )
            return [back, self._onward("finish", right, icons.CHECK)]
        leave = Button(
            "back", left, self.context.end_visit, words("chart_study.leave"), icons.CROSS
        )
        if step in ("first", "second"):
            return [leave, self._onward("begin", right, icons.PEN)]
        leave.box, leave.default = spread(layout.targets, [[400]], 0)[0], True
        return [leave]

    def draw(self, painter: Painter) -> None:
        theme, words, layout = self.context.theme, self.context.words, layout_of(self.context.area)
        step, x = self.step, layout.head.centre[0]
        if trial := self.trial:
            line = words("chart_study.participant", number=trial.participant)
            if step in QUESTIONS:
                line = words("chart_study.question", number=len(trial.answers) + 1)
            painter.text(line, x, layout.head.centre[1], BODY, theme.muted)
        heading = Box.around(x, layout.lane.y + 20, 1300, 200)
        painter.paragraph(
            words(f"chart_study.{step}"), heading, HEADING, theme.text, weight="Light"
        )
        if step not in QUESTIONS:
            about = Box.around(x, layout.lane.y + 270, 1100, 300)
            painter.paragraph(words(f"chart_study.{step}_about"), about, LARGE, theme.muted)

    def _onward(self, name: str, box: Box, icon: Icon) -> Button:
        action = self._begin if name == "begin" else self._finish
        label, ink = self.context.words(f"chart_study.{name}"), self.context.theme.text
        return Button(name, box, action, label, icon, accent=ink, default=True)

    def _song(self, number: int) -> Song | None:
        wanted = self.trial.song_ids[number] if self.trial else None
        return next(
            (song for song in self.context.services.songs.ready() if song.id == wanted), None
        )

    def _back(self) -> None:
        self.context.go("editor", resumed=True)

    def _begin(self) -> None:
        context, trial = self.context, self.trial
        if trial and (song := self._song(trial.charts_done)):
            context.services.adaptation.reset(trial.strategies[trial.charts_done])
            workspace_of(context).begin(
                song, blank_chart(song, Level(context.config.chart_study.level))
            )
            trial.is_charting = True
            self._save(trial)
            self._back()

    def _finish(self) -> None:
        context, trial, bench = self.context, self.trial, workspace_of(self.context)
        if trial and (sitting := bench.resume()):
            export(context, sitting)
            row = trial.chart_row(sitting.document, sitting.song, sitting.store_work().id)
            context.store.study.add(STUDY_NAME, trial.participant, row)
            trial.charts_done, trial.is_charting = trial.charts_done + 1, False
            self._save(trial)
            bench.put_away()

    def _answer(self, number: int) -> None:
        if trial := self.trial:
            trial.answers.append(number)
            if len(trial.answers) == len(QUESTIONS):
                self.context.store.study.add(STUDY_NAME, trial.participant, trial.answers_row())
            self._save(trial)

    def _save(self, trial: ChartTrial) -> None:
        self.context.store.drafts.save(_DRAFT, trial.model_dump_json().encode())

    def _draw_card(
        self, name: str, song: Song | None, painter: Painter, box: Box, hover: float
    ) -> None:
        theme, (x, y) = self.context.theme, box.centre
        painter.box(box, mix(theme.surface, theme.outline, 0.55 * hover), radius=CORNER)
        painter.text(
            self.context.words(f"chart_study.{name}_partner"), x, y - 30, LARGE, theme.text
        )
        painter.text(song.title if song else "", x, y + 40, BODY, theme.muted, max_width=520)
