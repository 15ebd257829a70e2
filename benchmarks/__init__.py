"""Timings, each beside its peer. `make bench` runs every module's `measure`."""
