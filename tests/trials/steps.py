"""One nightly step in a process that kills itself at its Nth SQL statement or commit.

python -m tests.trials.steps STEP N POSTS COMMENTS
"""

import os
import signal
import sys
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.analysis.label_comments import label_comments
from ipsomun.analysis.new_texts import analyse
from ipsomun.analysis.shards import EVERYTHING
from ipsomun.collecting.imports import import_files
from ipsomun.operations.nightly import finish_night
from ipsomun.ranking.publish import publish_rankings
from ipsomun.workspace import Workspace

STEPS = {
    "import posts": lambda workspace, files: import_files(workspace, "posts", [files[0]]),
    "import comments": lambda workspace, files: import_files(workspace, "comments", [files[1]]),
    "detect ads": lambda workspace, _: detect_ads(workspace),
    "read posts": lambda workspace, _: analyse(workspace, ["read_posts"], EVERYTHING),
    "label comments": lambda workspace, _: label_comments(workspace),
    "publish": lambda workspace, _: publish_rankings(workspace),
    "tidy": lambda workspace, _: finish_night(workspace),
}


@contextmanager
def counting_points(workspace, kill_at=None):
    """Counts from the step's first write transaction, since dying before one changes nothing."""
    points = []

    def count(_connection, _cursor=None, statement="COMMIT", *_):
        if points or "IMMEDIATE" in statement or "advisory_xact" in statement:
            points.append(statement)
        if len(points) == kill_at:
            os.kill(os.getpid(), signal.SIGKILL)

    events = [(workspace.warehouse.engine, name, count) for name in ("after_cursor_execute", "commit")]
    for event in events:
        sa.event.listen(*event)
    yield points
    for event in events:
        sa.event.remove(*event)


if __name__ == "__main__":
    step, point, *paths = sys.argv[1:]
    opened = Workspace.open()
    with counting_points(opened, int(point)):
        STEPS[step](opened, [Path(path) for path in paths])
