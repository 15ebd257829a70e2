"""Korea keeps no summer time, so a fixed offset is exact for every date that a blog can have."""

from datetime import timedelta, timezone

SEOUL = timezone(timedelta(hours=9))
