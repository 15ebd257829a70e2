"""What earlier campaigns and the team know of a blogger."""
