"""Chromium, for the pages that need it."""
