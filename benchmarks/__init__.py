"""Benchmarks. Each module has a `measure(scratch)` that yields figures."""
