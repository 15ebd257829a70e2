"""Ends a browser when its crawl ends, however that happens: even a killed process closes its pipes."""

import shutil
import signal
import sys
from contextlib import suppress

import psutil


def reap(driver_pid: int, profile: str) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    known = {psutil.Process(driver_pid)}

    def add_descendants() -> None:
        for process in list(known):
            with suppress(psutil.Error):
                known.update(process.children(recursive=True))

    # A line comes once the browser is up. Noting its processes then finds them even if the driver dies first.
    for _ in sys.stdin:
        add_descendants()
    add_descendants()
    for process in known:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(known, timeout=0.5)
    shutil.rmtree(profile, ignore_errors=True)


if __name__ == "__main__":
    reap(int(sys.argv[1]), sys.argv[2])
