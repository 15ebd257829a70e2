"""Processes that share the reading of texts, and end with their parent."""

import multiprocessing
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from ipsomun.errors import UserError
from ipsomun.messages.progress import show_progress


@contextmanager
def worker_pool(count: int) -> Iterator[ProcessPoolExecutor]:
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BrokenProcessPool:
            raise UserError("analysis.killed") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    show_progress()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
