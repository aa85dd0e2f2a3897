"""The booth's attract scene: visitors' charts play themselves, over the day's best scores."""

import math
import random
from collections import deque
from dataclasses import replace
from functools import partial

from inkbeat.activities.round.round import Round
from inkbeat.activities.round.setup import RoundSetup
from inkbeat.activities.round.showcase import Showcase
from inkbeat.activities.songs import SongList
from inkbeat.audio.mixer import Cue, Mixer, Sound
from inkbeat.chart.judging.autoplay import autoplay
from inkbeat.kiosk.store import Store
from inkbeat.scalars import clamp
from inkbeat.scenes.attract import AttractLoop
from inkbeat.scenes.context import SceneContext
from inkbeat.scenes.play.backdrop import draw_backdrop
from inkbeat.scenes.play.board import signature
from inkbeat.scenes.play.events import EventStamps
from inkbeat.scenes.play.kiai import KiaiShow
from inkbeat.scenes.play.labels import draw_title
from inkbeat.scenes.play.layout import PlayLayout
from inkbeat.scenes.play.player_view import NUMBER_SIZE, PlayerView
from inkbeat.scenes.scenery.branch import PlumBranch
from inkbeat.scenes.scenery.stamps import CROWN
from inkbeat.scenes.taiko.colours import ASH, LEAF, SHELL, SUMI, VERMILION
from inkbeat.scenes.taiko.drum_view import DrumView
from inkbeat.ui.drawing.painter import Painter
from inkbeat.ui.drawing.text_layout import text_width
from inkbeat.ui.geometry import Box
from inkbeat.ui.theme import BODY, HEADING, LARGE, MARGIN
from inkbeat.ui.widgets.phrases import draw_phrase
from inkbeat.ui.widgets.wall_text import WallText, wall_text
from inkbeat.ui.words import in_one_line, second_of

_TURN_S = 50.0
_LEAD_IN_MS = 2000.0
_TAIL_MS = 2000.0
_FADE_MS = 500.0
_PLACES = 3


class _Performance:
    """One chart that autoplay performs, on a clock of its own so that it needs no sound."""

    def __init__(self, context: SceneContext, setup: RoundSetup) -> None:
        self._context, self._began_s, self.setup = context, context.now_s, setup
        self.round = Round(replace(setup, leaderboard=None), context.config.play)
        chart = self.round.chart
        self.strikes = deque(autoplay(chart))
        self.from_ms, self.until_ms = (
            setup.span.start_ms - _LEAD_IN_MS,
            setup.span.end_ms + _TAIL_MS,
        )
        self.view, self.branch = (
            PlayerView(context, self.round),
            PlumBranch(setup.song.id, chart.notes),
        )
        self.events = EventStamps(context)
        self.kiai = KiaiShow(context, chart, self.events)

    @property
    def now_ms(self) -> float:
        return self.from_ms + 1000 * (self._context.now_s - self._began_s)

    def update(self, elapsed_s: float, now_ms: float, drum: DrumView) -> None:
        context, due = self._context, []
        while self.strikes and self.strikes[0].time_ms <= now_ms:
            due.append(self.strikes.popleft())
            drum.mark(due[-1].kat, due[-1].right, context.now_s)
        verdicts = self.round.play(due, now_ms)
        self.branch.open_hit(verdicts, context.now_s, PlayLayout.of(context.area).target)
        self.view.update(verdicts, elapsed_s)
        self.kiai.update(now_ms, elapsed_s)
        self.events.update()


class BoothAttractScene(AttractLoop):
    """Performs what the `Showcase` offers, and invites the passer-by to drum."""

    paints_every_pixel = True

    def __init__(self, context: SceneContext, store: Store, songs: SongList, mixer: Mixer) -> None:
        super().__init__(context)
        config = context.config
        self._mixer, self._drum = mixer, DrumView(config.play.keys, config.hands.drum)
        self.showcase = Showcase(store, songs, random.Random(context.now_s))
        self.performance: _Performance | None = None
        self._bare = PlumBranch("", ())
        self._is_heard = False
        self._now_ms, self._retry_s = 0.0, -math.inf
        self.update(0)

    @property
    def has_had_turn(self) -> bool:
        """It ends with a chart, or soon if there is no song to play."""
        if not self.performance:
            return self.age_s > _TURN_S / 5
        return self.age_s > _TURN_S and self._now_ms > self.performance.until_ms - 100

    def update(self, elapsed_s: float) -> None:
        context, config, shown = self.context, self.context.config, self.performance
        is_withdrawn = self.showcase.follow_staff(config.works)
        if shown:
            if self._is_heard and not config.play.attract_sound:
                self.leave()
            follows_mixer = self._is_heard and self._mixer.playing
            self._now_ms = self._mixer.time_ms(context.now_s) if follows_mixer else shown.now_ms
            shown.update(elapsed_s, self._now_ms, self._drum)
        is_over = self._now_ms >= shown.until_ms if shown else context.now_s > self._retry_s
        if is_withdrawn or is_over:
            self._begin_next()

    def draw(self, painter: Painter) -> None:
        context, shown = self.context, self.performance
        layout = PlayLayout.of(context.area)
        sky = layout.branch
        drums = [] if self.showcase.best else [self._drum.body(painter, layout.drum, "pad")]
        text = wall_text(context.config.display, 0.5 * sky.width, sky.height - 100)
        if shown:
            draw_backdrop(painter, context, layout, shown.branch, drums, shown.kiai.level)
            shown.view.draw_lane(painter, layout, self._now_ms)
            shown.branch.draw_moving(painter, context.now_s)
            shown.kiai.draw(painter, sky)
            shown.view.events.draw(painter, *sky.at(0.25, 0.62))
            shown.events.draw(painter, *sky.at(0.72, 0.62))
            draw_title(painter, context, shown.setup, sky, shares_sky=bool(text.lines))
            # The picture sinks into ink between two charts.
            edge_ms = min(self._now_ms - shown.from_ms, shown.until_ms - self._now_ms)
            if edge_ms < _FADE_MS:
                painter.layer()
                upper = Box(0, 0, sky.width, layout.footer.y + 4)
                painter.fill(upper, SUMI, clamp(1 - edge_ms / _FADE_MS))
        else:
            draw_backdrop(painter, context, layout, self._bare, drums)
            drum = context.words("choose.chart")
            painter.text(drum, *layout.lane.centre, 2 * NUMBER_SIZE, LEAF, weight="Bold")
        self._draw_wall_text(painter, text, sky)
        self._draw_invitation(painter, layout.footer)
        if self.showcase.best:
            self._draw_best(painter, layout.sea_y)
        else:
            self._drum.draw(painter, context, layout.drum, "pad", ())

    def leave(self) -> None:
        if self._is_heard:
            self._is_heard = False
            self._mixer.stop(_FADE_MS)

    def _begin_next(self) -> None:
        self.leave()
        context, config = self.context, self.context.config
        setup = self.showcase.next_setup(config.works, config.play)
        self.performance = shown = _Performance(context, setup) if setup else None
        self._now_ms, self._retry_s = shown.from_ms if shown else 0.0, context.now_s + 1
        if shown and config.play.attract_sound:
            self._is_heard = True
            audio = shown.setup.song.playback
            self._mixer.play(audio, shown.from_ms, shown.until_ms, fade_ms=_FADE_MS)
            sounds = (
                (each.time_ms, Sound.KAT if each.kat else Sound.DON) for each in shown.strikes
            )
            self._mixer.schedule(Cue(*sound) for sound in sounds)

    def _draw_wall_text(self, painter: Painter, text: WallText, sky: Box) -> None:
        """The venue's title and text, if it has any, hang in the sky on a sheet of paper."""
        theme = self.context.theme
        if text.lines:
            box = Box(sky.right - MARGIN - 28 - text.width, sky.y + 52, text.width, text.height)
            painter.layer()
            painter.fill(box.grown(28), theme.background)
            text.draw(painter, theme, box.x, box.y)

    def _draw_invitation(self, painter: Painter, box: Box) -> None:
        text, width = self.invitation, box.width - 2 * MARGIN
        fits = text_width(text, HEADING, "Bold") <= width and not second_of(text)
        size = HEADING if fits else LARGE
        draw_phrase(painter, text, *box.centre, size, SHELL, weight="Bold", max_width=width)

    def _draw_best(self, painter: Painter, sea_y: float) -> None:
        """Draw a plaque for each of the first places."""
        area, best = self.context.area, self.showcase.best[:_PLACES]
        x, width = area.centre[0], min((area.width - 2 * MARGIN) / _PLACES, 560)
        heading = in_one_line(self.context.words("booth.best"))
        slip = Box.around(x, sea_y + 62, text_width(heading, LARGE, "Bold") + 80, 64)
        painter.fill(slip, LEAF)
        painter.text(heading, *slip.centre, LARGE, SUMI, weight="Bold")
        row = Box.around(x, sea_y + 206, width * len(best), 224)
        for rank, ((score, song), box) in enumerate(
            zip(best, row.columns(len(best), 20), strict=True)
        ):
            painter.fill(box, SUMI if rank else VERMILION)
            if rank:
                painter.text(str(rank + 1), box.x + 66, box.y + 62, HEADING, ASH, weight="Bold")
            else:
                CROWN.draw(painter, Box.around(box.x + 66, box.y + 58, 96), LEAF)
            right, colour = box.right - 28, LEAF if rank else SHELL
            write = partial(painter.text, x=right, weight="Bold", align="right")
            # Large initials lead. A large time of day would be read as the score.
            if score.initials:
                write(score.initials, y=box.y + 62, size=NUMBER_SIZE, colour=colour)
                write(str(score.points), y=box.y + 140, size=HEADING, colour=SHELL)
            else:
                write(str(score.points), y=box.y + 62, size=HEADING, colour=colour)
                write(signature(score), y=box.y + 140, size=BODY, colour=SHELL)
            title_width = box.width - 56
            painter.text(
                song.title, right, box.y + 194, BODY, SHELL, align="right", max_width=title_width
            )
