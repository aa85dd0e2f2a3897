"""The thread that does the display's waiting: for the model, the worker and each retraining."""

import logging
import queue
import threading
import time
from pathlib import Path
from typing import NamedTuple

from inkbeat.errors import InputError
from inkbeat.partner.adaptation.messages import (
    RetrainingOutcome,
    RetrainingRequest,
    RetrainingStatus,
    Weights,
)
from inkbeat.partner.adaptation.worker import RetrainingWorker, WorkerError
from inkbeat.partner.composer import Partner

_log = logging.getLogger(__name__)

_LOOK_EVERY_S = 0.5
_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.25, 300.0
_ATTEMPTS = 2
_CLOSE_LIMIT_S = 2.0


class RetrainingJob(NamedTuple):
    serial: int
    request: RetrainingRequest
    attempts: int = 0


class RetrainingResult(NamedTuple):
    serial: int
    outcome: RetrainingOutcome
    partner: Partner | None = None
    trial: Weights | None = None


class WorkerSupervisor:
    """Nothing here waits but `close`, and that only for a killed process."""

    def __init__(self, model: str, *, low_priority: bool) -> None:
        self.base: Partner | None = None
        self.worker: RetrainingWorker | None = None
        self.is_ready = False
        self.model_problem: str | None = None
        self.worker_problem: str | None = None
        self.results: queue.SimpleQueue[RetrainingResult] = queue.SimpleQueue()
        self._model, self._low_priority = model, low_priority
        self._job: RetrainingJob | None = None
        self._wanted = self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="tutor", daemon=True)

    def start(self, *, with_worker: bool) -> None:
        with self._changed:
            self._wanted |= with_worker
            self._changed.notify()
            if self._thread.ident is None and not self._closing:
                self._thread.start()

    def submit(self, job: RetrainingJob | None) -> None:
        """Replace the job that is waiting, as each holds all the data."""
        with self._changed:
            self._job = job
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
            if self.worker:
                self.worker.kill()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_LIMIT_S)

    def _run(self) -> None:
        self.base = self._load()
        retry_s = _FIRST_RETRY_S
        while self._await_need():
            try:
                self._serve()
            except Exception as error:  # Were this thread to end, nobody would notice.
                retry_s = _FIRST_RETRY_S if self.is_ready else min(2 * retry_s, _LONGEST_RETRY_S)
                if not self._closing:
                    _log.warning("Retraining will be restarted, as %s", error)
                    self.worker_problem = (
                        f"The partner is not learning from visitors: {error}. It is being"
                        " restarted. If this message stays, run the set-up again."
                    )
            was_ready, self.is_ready = self.is_ready, False
            if self.worker:
                self.worker.close()
                self.worker = None
            # If it cannot even start, nobody is kept waiting for it.
            until_s = time.monotonic() + retry_s
            while not was_ready and not self._closing and time.monotonic() < until_s:
                self._fail(self._take(until_s - time.monotonic()))

    def _load(self) -> Partner | None:
        for path in ([Path(self._model).expanduser()] if self._model else []) + [None]:
            try:
                return Partner.load(path)
            except InputError as error:
                advice = "The standard model is used instead" if path else "Install Inkbeat again"
                self.model_problem = f"The chart model cannot be used: {error}. {advice}."
                _log.warning("%s", self.model_problem)
        return None

    def _await_need(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._closing)
            return not self._closing

    def _serve(self) -> None:
        if (base := self.base) is None:
            raise WorkerError("has no model")
        self.worker = worker = RetrainingWorker(low_priority=self._low_priority)
        if not self._closing:
            worker.prepare(base.weights)
            self.is_ready, self.worker_problem = True, None
        while not self._closing:
            if job := self._take(_LOOK_EVERY_S):
                self._do(job, worker, base)
            elif not worker.is_alive:
                raise WorkerError("stopped")

    def _take(self, limit_s: float) -> RetrainingJob | None:
        with self._changed:
            self._changed.wait_for(lambda: self._job or self._closing, limit_s)
            job, self._job = self._job, None
            return job

    def _do(self, job: RetrainingJob, worker: RetrainingWorker, base: Partner) -> None:
        try:
            outcome, weights, trial = worker.retrain(job.request)
            partner = (
                base.with_weights(weights) if outcome.status is RetrainingStatus.LEARNT else None
            )
        except Exception:
            with self._changed:
                if self._job is None and job.attempts + 1 < _ATTEMPTS:
                    self._job = job._replace(attempts=job.attempts + 1)
                else:
                    self._fail(job)
            raise
        self.results.put(RetrainingResult(job.serial, outcome, partner, trial))

    def _fail(self, job: RetrainingJob | None) -> None:
        if job:
            self.results.put(
                RetrainingResult(job.serial, RetrainingOutcome(RetrainingStatus.FAILED))
            )
