"""The chart partner: features, beat grid, composing through ONNX, and adaptation."""
