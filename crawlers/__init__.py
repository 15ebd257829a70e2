"""The outside world, as typed records."""
