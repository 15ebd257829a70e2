"""Clocks and memory meters that the benchmarks share."""
