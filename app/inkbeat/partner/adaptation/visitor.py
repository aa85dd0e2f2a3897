"""Adapting the partner to the present visitor: the display's side of retraining."""

import logging
import time
from collections.abc import Iterable

from inkbeat.chart.editing.note_array import NoteArray
from inkbeat.chart.model import Chart
from inkbeat.chart.notes import Span
from inkbeat.errors import InputError
from inkbeat.partner.adaptation.messages import RetrainingOutcome, RetrainingRequest
from inkbeat.partner.adaptation.policy import RetrainingPolicy
from inkbeat.partner.adaptation.style_format import read_style, style_bytes
from inkbeat.partner.adaptation.supervisor import RetrainingJob, WorkerSupervisor
from inkbeat.partner.adaptation.training_data import TrainingData
from inkbeat.partner.composer import Partner
from inkbeat.partner.recipe import Strategy
from inkbeat.partner.settings import PartnerSettings
from inkbeat.partner.song_analysis import SongAnalysis

_log = logging.getLogger(__name__)

_MAX_SONGS = 4
_WAIT_STEP_S, _WAIT_LIMIT_S = 0.005, 240.0


class Adaptation:
    """Collects one visitor's training data, has it retrained on, and holds the adapted partner.

    Call it from one thread. Only `wait` waits, and a broken worker or model raises nothing.
    """

    def __init__(self, settings: PartnerSettings, *, low_priority: bool = True) -> None:
        self.settings = settings
        """May be replaced at any time, and then holds from the next `reset`."""
        self._supervisor = WorkerSupervisor(settings.model, low_priority=low_priority)
        self._serial = 0
        self.reset()

    def warm_up(self) -> None:
        """Start loading the partner and, unless nothing is to be learnt, the worker."""
        self._supervisor.start(with_worker=self.policy.strategy != "none")

    def reset(self, strategy: Strategy | None = None) -> None:
        """Forget the visitor, and drop any result that is still on its way."""
        self._supervisor.submit(None)
        self._answered = self._dropped = self._serial
        self.policy = RetrainingPolicy(strategy or self.settings.strategy, self.settings.delta)
        self._recipe = self.settings.recipe
        self._loaded_style: list[TrainingData] = []
        self._charted: dict[int, TrainingData] = {}
        self._retired_instances = 0
        self._adapted: Partner | None = None
        self.retrainings = 0
        """How often this visitor's partner has had new weights."""
        self.outcome: RetrainingOutcome | None = None
        """That of this visitor's last retraining, also when the old weights were kept."""

    @property
    def base(self) -> Partner | None:
        return self._supervisor.base

    @property
    def partner(self) -> Partner | None:
        return self._adapted or self.base

    @property
    def is_learning(self) -> bool:
        """True from the call that asks for a retraining until `poll` has its outcome."""
        return self._answered < self._serial

    @property
    def can_save_style(self) -> bool:
        return any(each.packed_notes for each in self._training_data())

    @property
    def state(self) -> str:
        if self._supervisor.is_ready:
            return "learning" if self.is_learning else "ready"
        if self._supervisor.worker_problem:
            return "restarting"
        return "off" if self.policy.strategy == "none" else "starting"

    @property
    def problem(self) -> str | None:
        return self._supervisor.model_problem or self._supervisor.worker_problem

    @property
    def worker_pid(self) -> int | None:
        worker = self._supervisor.worker
        return worker.pid if worker else None

    def set_training_data(
        self,
        analysis: SongAnalysis,
        chart: Chart,
        spans: Iterable[Span],
        *,
        drummed: bool = False,
        rows: NoteArray | None = None,
    ) -> None:
        """Give all that the visitor has written or corrected on this song, in place of the last."""
        data = TrainingData.of(analysis, chart, spans, drummed=drummed, rows=rows)
        song_key = data.song_key
        before = self._charted.pop(song_key, None)
        if data.spans:
            self._charted[song_key] = data
        if before and before.has_same_notes(data):
            return
        if len(self._charted) > _MAX_SONGS:
            self._retired_instances += self._charted.pop(next(iter(self._charted))).instances
        instances = self._retired_instances + sum(each.instances for each in self._charted.values())
        if self.policy.calls_for_retraining(instances) and (before or data.spans):
            self._retrain()

    def retrain(self) -> None:
        """Retrain now, short of the threshold, unless the strategy is none."""
        if self.policy.strategy != "none":
            self._retrain()

    def poll(self) -> None:
        """Call once a frame, to take up the result of any retraining that has ended."""
        while not self._supervisor.results.empty():
            result = self._supervisor.results.get()
            if result.serial > self._dropped:
                self._answered, self.outcome = result.serial, result.outcome
                if result.partner:
                    self._adapted = result.partner
                    self.retrainings += 1

    def wait(self) -> bool:
        """For scripted visits: wait for the partner and any retraining. True if weights changed."""
        self.warm_up()
        before, until_s = self.retrainings, time.monotonic() + _WAIT_LIMIT_S
        while time.monotonic() < until_s:
            self.poll()
            if self.base and not self.is_learning:
                break
            time.sleep(_WAIT_STEP_S)
        return self.retrainings > before

    def dump_style(self) -> bytes:
        """Return all the training data, for `load_style`."""
        return style_bytes(self._training_data())

    def load_style(self, style: bytes) -> bool:
        """Retrain at once on a saved style, and keep it in the data. False if it is damaged."""
        try:
            self._loaded_style = read_style(style)
        except InputError as error:
            _log.warning("A saved style was not loaded: %s", error)
            return False
        self._retrain()
        return True

    def close(self) -> None:
        self._supervisor.close()

    def _training_data(self) -> tuple[TrainingData, ...]:
        return (*self._loaded_style, *self._charted.values())[-_MAX_SONGS:]

    def _retrain(self) -> None:
        self._serial += 1
        request = RetrainingRequest(self._training_data(), self._recipe)
        self._supervisor.submit(RetrainingJob(self._serial, request))
        self._supervisor.start(with_worker=True)
