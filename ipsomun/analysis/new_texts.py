"""All analysis of what is new. The DAG runs the same parts as mapped tasks."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from ipsomun.analysis.detect_ads import detect_ads
from ipsomun.analysis.label_comments import label_comments
from ipsomun.analysis.post_profiles import profile_texts, unread_text_keys
from ipsomun.analysis.post_signals import read_post_signals
from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.errors import UserError
from ipsomun.messages.progress import show_progress
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace

Step = Callable[[Workspace, Shard], int]

# Below this, starting processes costs more than it saves.
FEWEST_TEXTS_TO_SHARE = 1_000


def read_posts(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Everything that is read off a post's text, apart from its verdict."""
    count = profile_texts(workspace, shard)
    read_post_signals(workspace, shard)
    return count


def analyse(workspace: Workspace) -> None:
    count = workspace.settings.analysis.shards
    is_alone = count == 1 or multiprocessing.current_process().daemon  # As a Celery task, which may not fork.
    if is_alone or len(unread_text_keys(workspace)) < FEWEST_TEXTS_TO_SHARE:
        for step in (detect_ads, read_posts, label_comments):
            step(workspace, EVERYTHING)
        return
    shards = [Shard(index, count) for index in range(count)]
    # Long jobs go first and short ones last, so that the processes finish together.
    steps: tuple[Step, ...] = (profile_texts, label_comments, read_post_signals, detect_ads)
    jobs = [(step, shard) for step in steps for shard in shards]
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker) as pool:
        futures = [pool.submit(_run, workspace.home, workspace.settings, *job) for job in jobs]
        try:
            for future in as_completed(futures):
                future.result()
        except BrokenProcessPool:
            raise UserError(
                "An analysis process was killed, most likely for lack of memory. Run again to go on from "
                "where it stopped, or lower analysis.shards."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)


def _run(home: Path, settings: Settings, step: Step, shard: Shard) -> None:
    step(Workspace.open(home, settings), shard)


def _start_worker() -> None:
    show_progress()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
