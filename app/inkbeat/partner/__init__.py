"""The chart partner: audio features, the beat grid, composing through ONNX, and adaptation."""
