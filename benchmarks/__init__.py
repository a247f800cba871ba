"""Measures the generator and its servers beside their peers: see docs/benchmarks.md."""
