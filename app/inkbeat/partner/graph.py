"""Running an ONNX graph with onnxruntime."""

import copy
import os
from collections.abc import Mapping

import numpy as np

from inkbeat.errors import InputError

# Official builds of onnxruntime report to Microsoft, under a lasting device id, unless this is
# set before they load (its Privacy.md).
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


class OnnxGraph:
    """An onnxruntime session that runs on the calling thread, with swappable weights."""

    def __init__(self, onnx: bytes, weights: Mapping[str, np.ndarray] | None = None) -> None:
        """Those of `weights` that the graph takes as inputs are fed to it on every run."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no other common base.
            raise InputError("the chart model's network is damaged") from error
        inputs = {each.name for each in self._session.get_inputs()}
        self._weights = {name: each for name, each in (weights or {}).items() if name in inputs}

    def with_weights(self, weights: Mapping[str, np.ndarray]) -> "OnnxGraph":
        """Return a graph that shares this one's session."""
        other = copy.copy(self)
        other._weights = {name: weights[name] for name in self._weights}
        return other

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, inputs | self._weights)
