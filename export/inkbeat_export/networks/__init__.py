"""The listener and the writer in torch, and their export to ONNX."""
