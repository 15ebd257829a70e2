"""Data that several benchmarks start from."""
