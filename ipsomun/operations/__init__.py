"""Keeping a workspace running unattended."""
