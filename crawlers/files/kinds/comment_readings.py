"""Telling when a file gives all of a post's comments, so that one which it lacks has left the site."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from typing import Any

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Comment, CommentReading

# Rows stamped this close together are of one reading, though midnight or a file's end falls between them.
LONGEST_READING = timedelta(hours=1)


def whole_readings(records: list[Any]) -> list[CommentReading]:
    """Of one post: each day for which the file gives its comments from the first on."""
    comments = [record for record in records if isinstance(record, Comment)]
    days: dict[date, list[tuple[datetime, Comment]]] = defaultdict(list)
    for comment in comments:
        if comment.observed_at:
            days[comment.observed_at.astimezone(SEOUL).date()].append((comment.observed_at, comment))
    readings = []
    for day, seen in days.items():
        places = [comment.position for _, comment in seen if comment.position is not None]
        written = [comment.written_at for _, comment in seen if comment.written_at]
        if min(places, default=0) > 1:
            continue
        first = min(moment for moment, _ in seen)
        reading = CommentReading(
            blog_id=comments[0].blog_id,
            log_no=comments[0].log_no,
            day=day,
            began_at=first - LONGEST_READING,
            first_written_at=min(written, default=None),
            unordered_count=None if places or written else len(seen),
            observed_at=first,
        )
        readings.append(reading)
    return readings
