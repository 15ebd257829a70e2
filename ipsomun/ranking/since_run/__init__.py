"""What people corrected since a run, which its lists show at once."""
