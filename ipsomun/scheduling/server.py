"""Running Airflow for a workspace.

`airflow standalone` is not used: its log servers listen on every interface, and its children outlive it.
"""

import logging
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import httpx
import psutil
from filelock import FileLock, Timeout

from ipsomun.errors import UserError
from ipsomun.messages.system_faults import system_fault
from ipsomun.operations.passwords import checked_passwords
from ipsomun.scheduling.client import AirflowClient
from ipsomun.scheduling.environment import AIRFLOW, HOST, airflow_environment, own_address, password_file
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)

DATABASE = "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"
# Airflow marks its cookie Secure only if it believes a proxy. It believes those on loopback.
API_SERVER = ("api-server", "--proxy-headers")
LOCK_WAIT_SECONDS = 120
START_SECONDS = 300
STOP_SECONDS = 8
LOG_BYTES = 20_000_000


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running_airflow(workspace: Workspace, port: int | None = None) -> Iterator[AirflowClient]:
    """Airflow with our DAGs and pages on loopback, until the block ends. Nothing is left running."""
    port = port or free_port()
    home, environment = workspace.folder("airflow"), airflow_environment(workspace, port)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(home / "up.lock", timeout=0))
        except Timeout:
            raise UserError("operations.airflow.running", home=str(workspace.home)) from None
        _require_free(port)
        password = checked_passwords(password_file(workspace))["admin"]
        stack.enter_context(_exit_on_signals())
        _migrate(home, environment)
        log.info(Note("operations.airflow.starting"))
        # These exit if their wait for SQLite's lock runs out, and five seconds are few on a busy machine.
        patient = {**environment, DATABASE: f"{environment[DATABASE]}?timeout={LOCK_WAIT_SECONDS}"}
        services = stack.enter_context(running_services([API_SERVER], environment, home))
        services.start(("dag-processor",), patient)
        client = AirflowClient(own_address(port), password, check_alive=services)
        # A missed run starts at once, and its task fails if the API server is not listening yet.
        client.wait_until(
            lambda: _is_ready_for_tasks(client.url), START_SECONDS, Note("operations.airflow.not_started")
        )
        services.start(("scheduler", "--skip-serve-logs"), patient)
        client.wait_until(
            lambda: _is_healthy(client.url), START_SECONDS, Note("operations.airflow.not_started")
        )
        client.wait_until(
            lambda: client.get("/dags/influencers_nightly"),
            START_SECONDS,
            Note("operations.airflow.not_loaded", dag="influencers_nightly"),
        )
        yield client


class Services(dict[str, psutil.Popen]):
    """Running processes by name. Calling it raises if one has stopped."""

    def __init__(self, log_folder: Path) -> None:
        self.log_folder = log_folder

    def start(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        with (self.log_folder / f"{command[0]}.log").open("ab") as output:
            self[command[0]] = psutil.Popen(
                [*AIRFLOW, *command],
                env=environment,
                cwd=self.log_folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def __call__(self) -> None:
        for name, process in self.items():
            path = self.log_folder / f"{name}.log"
            if process.poll() is not None:
                raise UserError("operations.airflow.stopped", name=name, log=str(path))
            if path.stat().st_size > LOG_BYTES:
                path.with_suffix(".old.log").write_bytes(path.read_bytes())
                path.write_bytes(b"")


@contextmanager
def running_services(
    commands: Sequence[Sequence[str]], environment: Mapping[str, str], log_folder: Path
) -> Iterator[Services]:
    services = Services(log_folder)
    try:
        for command in commands:
            services.start(command, environment)
        yield services
    finally:
        _stop(list(services.values()))


def _stop(parents: list[psutil.Popen]) -> None:
    family: list[psutil.Process] = []
    for parent in parents:
        with suppress(psutil.NoSuchProcess):
            family += [parent, *parent.children(recursive=True)]
    for send, seconds in ((psutil.Process.terminate, STOP_SECONDS), (psutil.Process.kill, 1)):
        for process in family:
            with suppress(psutil.NoSuchProcess):
                send(process)
        _, family = psutil.wait_procs(family, timeout=seconds)


def _migrate(home: Path, environment: Mapping[str, str]) -> None:
    stamp = home / f"migrated-{version('apache-airflow')}"
    if stamp.exists() and (home / "airflow.db").exists():
        return
    log.info(Note("operations.airflow.preparing"))
    with (home / "migrate.log").open("wb") as output:
        done = subprocess.run(
            [*AIRFLOW, "db", "migrate"], env=environment, cwd=home, stdout=output, stderr=output
        )
    if done.returncode:
        raise UserError("operations.airflow.not_prepared", log=str(home / "migrate.log"))
    stamp.touch()


def _require_free(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise UserError("operations.port_taken", port=port, cause=system_fault(error)) from None


def _is_ready_for_tasks(url: str) -> bool:
    """The first call builds the tasks' API, which stalls the server for seconds.

    If a task made that call, another request could be left holding SQLite's lock all that time.
    """
    return httpx.get(f"{url}/execution/health", trust_env=False, timeout=START_SECONDS).is_success


def _is_healthy(url: str) -> bool:
    health = httpx.get(f"{url}/api/v2/monitor/health", trust_env=False).json()
    return health["scheduler"]["status"] == "healthy"


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Python's default for these ends the process without running any clean-up."""
    numbers = (signal.SIGTERM, signal.SIGHUP) if threading.current_thread() is threading.main_thread() else ()
    wanted = [
        number for number in numbers if signal.getsignal(number) != signal.SIG_IGN
    ]  # nohup ignores one.
    before = {number: signal.signal(number, lambda *_: sys.exit(0)) for number in wanted}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
