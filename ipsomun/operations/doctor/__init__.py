"""Checking the machine and each source before a night has to."""
