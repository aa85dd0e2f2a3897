"""An ONNX graph, ready to run on the calling thread."""

import copy
from collections.abc import Mapping

import numpy as np

from inkbeat.errors import InputError


class Graph:
    """A weight is either an input of the graph, or is built into it, which runs faster."""

    def __init__(self, onnx: bytes, weights: Mapping[str, np.ndarray] | None = None) -> None:
        """`weights` stand in for the graph's own of the same names; others are ignored."""
        import onnxruntime

        weights = weights or {}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The session borrows these values, so they must live as long as it does.
        self._lent = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
        for name, value in zip(weights, self._lent, strict=True):
            options.add_initializer(name, value)
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no other common base.
            raise InputError("the chart model's network is damaged") from error
        inputs = (each.name for each in self._session.get_inputs())
        self.fed = {name: weights[name] for name in inputs if name in weights}
        """The weights that are inputs."""

    def feeding(self, weights: Mapping[str, np.ndarray]) -> "Graph":
        """Return the same graph with other values for the weights that are inputs."""
        other = copy.copy(self)
        other.fed = {name: weights[name] for name in self.fed}
        return other

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, inputs | self.fed)
