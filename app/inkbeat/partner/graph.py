"""An ONNX graph, ready to run on the calling thread."""

from collections.abc import Mapping

import numpy as np

from inkbeat.errors import InputError


class Graph:
    def __init__(self, onnx: bytes, weights: Mapping[str, np.ndarray] | None = None) -> None:
        """`weights` stand in for the graph's own of the same names; others are ignored."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The session borrows these values, so they must live as long as it does.
        self._weights = {
            name: onnxruntime.OrtValue.ortvalue_from_numpy(weight)
            for name, weight in (weights or {}).items()
        }
        for name, weight in self._weights.items():
            options.add_initializer(name, weight)
        try:
            self._session = onnxruntime.InferenceSession(onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no other common base.
            raise InputError("the chart model's network is damaged") from error

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        return self._session.run(None, inputs)
