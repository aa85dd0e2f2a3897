"""The last part of a jam: watching the rest being written, hearing it, and choosing what next."""

import math
from collections.abc import Callable
from functools import partial

from inkbeat.activities.jam.activity import JamActivity, JamResult
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.audio.sounds import INK_NOTES
from inkbeat.chart.notes import Span
from inkbeat.scalars import blend, clamp
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.jam import layout
from inkbeat.scenes.jam.cards import CardPlayer, ComparisonCard, cards_of
from inkbeat.scenes.jam.page import PageGeometry, RuledPage
from inkbeat.scenes.jam.page_image import draw_loose, draw_paper
from inkbeat.scenes.scene import Scene
from inkbeat.scenes.taiko.learning_meter import LearningMeter
from inkbeat.scenes.taiko.style_panel import StylePanel
from inkbeat.ui import icons
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.events import KeyEvent
from inkbeat.ui.geometry import Box, approach, ease_in_out
from inkbeat.ui.theme import TARGET
from inkbeat.ui.widgets.buttons import Button
from inkbeat.ui.widgets.take_home import TakeHomeCode

FLIGHT_S = 1.3
WRITING_S = 3.6
_SHRINKING_S = 0.9
_ARRIVING_S = 0.25
# Things come one by one, so that no frame has all their lettering to set. The last three count
# from the last note.
_STAGGER_S = 0.07
_HEADING_S, _FIRST_BUTTON_S, _LAST_BUTTON_S = 0.05, 0.25, 0.7
_CHIMES = 14
_SAMPLE_BARS = 4
_PHONE = icons.Icon(
    (
        ((-0.45, -0.8), (0.45, -0.8), (0.45, 0.8), (-0.45, 0.8), (-0.45, -0.8)),
        ((-0.1, 0.5), (0.1, 0.5)),
    )
)


class ComparingPhase(Scene):
    idle_factor = 1.5

    def __init__(
        self,
        context: SceneContext,
        duet: JamActivity,
        result: JamResult,
        meter: LearningMeter,
        page: RuledPage,
        on_load: Callable[[], None],
    ) -> None:
        """`page` is the opening as it lay until now. `on_load` follows the loading of a style."""
        super().__init__(context)
        self._duet, self.result, self._meter, self._opening = duet, result, meter, page
        self.cards = cards_of(result, duet.song)
        self.audition = CardPlayer(context, duet.song)
        self.styles = StylePanel(context, context.store, context.services.adaptation, on_load)
        self.take_home: TakeHomeCode | None = None
        self._can_take_home = bool(context.config.take_home.public_address and self._has_notes)
        self._chimes = 0

    @property
    def written(self) -> float:
        """Passes 1 when the last note is written."""
        return (self.age_s - FLIGHT_S) / WRITING_S

    @property
    def is_ready(self) -> bool:
        """Whether all the buttons are there."""
        return self._finished_s > _LAST_BUTTON_S

    @property
    def _finished_s(self) -> float:
        return self.age_s - FLIGHT_S - WRITING_S

    @property
    def _has_notes(self) -> bool:
        return bool(self.result.drummed.chart.notes)

    def on_key(self, key: KeyEvent) -> bool:
        return self.styles.is_open and self.styles.on_key(key)

    def update(self, elapsed_s: float) -> None:
        self.audition.update()
        # Finding a phone and its camera takes a while, with no hand over the sensor.
        self.idle_factor = 3.0 if self.take_home else ComparingPhase.idle_factor
        if self.written < 1 or self.audition.card:
            self.context.keep_awake()
        if self._chimes <= min(self.written, 1) * _CHIMES:
            self._chimes += 1
            if self._chimes > _CHIMES:
                self._play_samples()
                # A hand that has rested while it watched must move before it presses anything.
                self.context.controls.disarm_dwells()
            else:
                self.context.sound(INK_NOTES[self._chimes * (len(INK_NOTES) - 1) // _CHIMES], 0.5)
        for card in self.cards:
            card.lit = approach(card.lit, card is self.audition.card, elapsed_s, 0.12)

    def buttons(self) -> list[Button]:
        context, words, song = self.context, self.context.words, self._duet.song
        if self.styles.is_open:
            return self.styles.buttons()
        if self.take_home:
            box = Box.around(
                context.area.centre[0],
                layout.button_boxes(context.area, 2)[0].centre[1],
                420,
                TARGET,
            )
            back = words("stage.back")
            return [
                Button("close", box, self._hide_code, back, icons.BACK, ("ESCAPE",), default=True)
            ]
        if self.written < 1:
            return []
        chart, level = self.result.chart, self._duet.sitting.level
        edit = partial(context.go, "editor", song=song, level=chart.level, chart=chart)
        choices: list[tuple[str, Callable[[], object], str, icons.Icon, str]] = [
            ("back", partial(context.go, "songs", song=song), "stage.back", icons.BACK, "ESCAPE"),
            (
                "again",
                partial(context.go, "jam", song=song, level=level),
                "jam.again",
                icons.AGAIN,
                "R",
            ),
            ("edit", edit, "jam.edit", icons.PEN, "E"),
            ("style", self._open_styles, "styles.button", icons.SPARK, "S"),
            *[("take_home", self._show_code, "jam.take_home", _PHONE, "T")] * self._can_take_home,
            ("play", self._play, "jam.play", icons.DRUM, "P"),
        ]
        boxes = layout.button_boxes(context.area, len(choices))
        row = [
            Button(name, box, action, words(label), icon, (key,), hint=key[:3].title())
            for (name, action, label, icon, key), box in zip(choices, boxes, strict=True)
        ]
        row[-1].accent, row[-1].default = context.theme.text, True
        cards = [
            Button(
                card.name,
                box,
                partial(self.audition.choose, card),
                hotkeys=(str(number),),
                face=partial(self._take_hover, card),
            )
            for number, (card, box) in enumerate(self._placed(), 1)
        ]
        come = clamp((self._finished_s - _FIRST_BUTTON_S) / (_LAST_BUTTON_S - _FIRST_BUTTON_S))
        return [*cards, *row[: int(len(row) * come)]]

    def draw(self, painter: Painter) -> None:
        context, area = self.context, self.context.area
        if self.styles.is_open:
            self.styles.draw(painter)
            return
        if self.take_home and self.take_home.code:
            words = context.words
            layout.draw_heading(painter, context, words("stage.take_home"), 1, words("jam.scan"))
            self.take_home.code.draw(painter, Box.around(area.centre[0], area.centre[1] - 14, 560))
            return
        self._draw_cards(painter)
        self._draw_heading(painter)

    def leave(self) -> None:
        self.audition.stop()

    def _placed(self) -> list[tuple[ComparisonCard, Box]]:
        boxes = layout.card_boxes(self.context.area, len(self.cards))
        return list(zip(self.cards, boxes, strict=True))

    def _draw_cards(self, painter: Painter) -> None:
        context, theme = self.context, self.context.theme
        cards = [
            (card, box, self._frame(box), self._arrived(number))
            for number, (card, box) in enumerate(self._placed())
        ]
        # All the sheets first, since each is a copy that waits for whatever was drawn before it.
        for card, box, frame, arrived in cards:
            if arrived == 1:
                card.draw_dry(painter, theme, box, frame, self._written_ms(card))
        if cards[0][-1] < 1:
            self._draw_flight(painter, *cards[0][:2])
        for number, (card, box, frame, arrived) in enumerate(cards):
            if arrived == 1:
                self._draw_moving(painter, card, box, frame)
            elif arrived:
                if number:
                    draw_paper(painter, theme, box, arrived)
                if card.name != "yours":
                    card.page.draw_ruling(painter, theme, frame, arrived)
            if arrived:
                summed = self._finished_s - _LAST_BUTTON_S - (number + 1) * _STAGGER_S
                heard = card is self.audition.card
                card.draw_words(painter, context, box, arrived, summed, heard=heard)

    def _draw_flight(self, painter: Painter, first: ComparisonCard, place: Box) -> None:
        """The opening shrinks onto the first card, and makes room for the others."""
        theme, before = self.context.theme, layout.lowered(self.context.area)
        flight = ease_in_out(self.age_s / _SHRINKING_S)
        draw_paper(painter, theme, layout.sheet_box(before).toward(place, flight))
        if first.name == "yours":
            start, end = layout.opening_frame(before, self._opening), self._frame(place)
            if arrived := self._arrived(0):
                first.page.draw_ruling(painter, theme, end, arrived)
            from_x, from_y = self._opening.place(start, first.table.time_ms)
            x, y = first.page.place(end, first.table.time_ms)
            between = from_x + (x - from_x) * flight, from_y + (y - from_y) * flight
            size = blend(start.note_size, end.note_size, flight)
            draw_loose(painter, theme, first.table.code, between, size)
        if flight < 0.3:
            self._meter.draw(painter, layout.meter_box(before), 1 - flight / 0.3)

    def _draw_moving(
        self, painter: Painter, card: ComparisonCard, box: Box, frame: PageGeometry
    ) -> None:
        context, theme, until_ms = self.context, self.context.theme, self._written_ms(card)
        card.draw_wet(painter, theme, box, frame, until_ms)
        if card is self.audition.card:
            at_ms = context.mixer.time_ms(context.now_s)
            card.draw_fresh(painter, theme, frame, at_ms)
            card.page.draw_playhead(painter, theme, frame, at_ms)
        elif card.page.span.start_ms <= until_ms < card.page.span.end_ms:
            x, y = map(float, card.page.place(frame, until_ms))
            painter.icon(icons.SPARK, x, y, 48, theme.text)

    def _arrived(self, number: int) -> float:
        return clamp((self.age_s - _SHRINKING_S - number * _STAGGER_S) / _ARRIVING_S)

    def _written_ms(self, card: ComparisonCard) -> float:
        return math.inf if card.name == "yours" else blend(*card.page.span, self.written)

    def _frame(self, box: Box) -> PageGeometry:
        return layout.card_frame(box, self.cards[-1].page)

    def _draw_heading(self, painter: Painter) -> None:
        context, words, story = self.context, self.context.words, self.result.story
        since_s = self._finished_s - _HEADING_S
        if since_s < 0:
            alpha = min(ease_in_out(self.age_s / 0.5), ease_in_out(-since_s / 0.3))
            layout.draw_heading(painter, context, words("jam.writing"), alpha)
            return
        about, level = words(f"jam.{story}_about"), self.result.chart.level
        if level is not self._duet.sitting.level:
            raised = words("jam.raised", level=words(f"booth.{level.value}"))
            about = raised if story == "learnt" else about
        layout.draw_heading(
            painter, context, words(f"jam.{story}"), ease_in_out(since_s / 0.4), about
        )

    def _take_hover(self, card: ComparisonCard, painter: Painter, box: Box, hover: float) -> None:
        """A card is painted with the scene, and not over it, so only its rim answers."""
        card.hover = hover

    def _play_samples(self) -> None:
        """Play the same bars without the visitor and with them, and then a few more with them."""
        page = self.cards[-1].page
        short, long = (Span(page.span.start_ms, page.bar_line(n * _SAMPLE_BARS)) for n in (1, 2))
        if self.result.unaided:
            self.audition.play((self.cards[-1], short), (self.cards[-2], long))
        else:
            self.audition.play((self.cards[-1], long))

    def _play(self) -> None:
        song, result = self._duet.song, self.result
        span = Span(min(result.drummed.span.start_ms, result.rest.start_ms), result.rest.end_ms)
        self.context.go("play", setup=RoundSetup(song, result.chart, span, work=self._duet.keep()))

    def _open_styles(self) -> None:
        self.audition.stop()
        self.styles.open()

    def _show_code(self) -> None:
        self.take_home = TakeHomeCode(self.context.config.take_home, self._duet.keep())

    def _hide_code(self) -> None:
        self.take_home = None
