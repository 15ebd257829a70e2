"""All analysis of what is new. The DAG runs it a part and a shard at a time."""

import multiprocessing
from collections.abc import Callable, Collection
from concurrent.futures import as_completed
from pathlib import Path

from ipsomun.analysis.brand_names import read_brand_names
from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.analysis.label_comments import label_comments
from ipsomun.analysis.post_profiles import profile_texts, unread_text_keys
from ipsomun.analysis.post_signals import read_post_signals
from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.analysis.workers import worker_pool
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace

Step = Callable[[Workspace, Shard], int]

# Long steps go first and short ones last, so that the processes finish together.
STEPS: tuple[tuple[str, Step], ...] = (
    ("read_posts", profile_texts),
    ("label_comments", label_comments),
    ("read_posts", read_post_signals),
    ("read_posts", read_brand_names),
    ("detect_ads", detect_ads),
)
PARTS = frozenset(part for part, _ in STEPS)
# Below this, starting processes costs more than it saves.
FEWEST_TEXTS_TO_SHARE = 1_000


def analyse(workspace: Workspace, parts: Collection[str] = PARTS, shard: Shard | None = None) -> int:
    """Analyse what is new, and return how many readings that took. With no shard, all are done."""
    steps = [step for part, step in STEPS if part in parts]
    if shard is None and profile_texts in steps and _is_worth_sharing(workspace):
        return _share(workspace, steps)
    return sum(step(workspace, shard or EVERYTHING) for step in steps)


def _is_worth_sharing(workspace: Workspace) -> bool:
    # A Celery task is a daemon, which may not fork.
    can_share = workspace.settings.analysis.shards > 1 and not multiprocessing.current_process().daemon
    return can_share and len(unread_text_keys(workspace)) >= FEWEST_TEXTS_TO_SHARE


def _share(workspace: Workspace, steps: list[Step]) -> int:
    count = workspace.settings.analysis.shards
    jobs = [(step, Shard(index, count)) for step in steps for index in range(count)]
    with worker_pool(count) as pool:
        futures = [pool.submit(_run, workspace.home, workspace.settings, *job) for job in jobs]
        return sum(future.result() for future in as_completed(futures))


def _run(home: Path, settings: Settings, step: Step, shard: Shard) -> int:
    return step(Workspace.open(home, settings), shard)
