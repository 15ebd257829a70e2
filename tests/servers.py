"""A PostgreSQL of the tests' own, on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from ipsomun.scheduling.server import free_port


class PostgreSQL:
    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        command = [self.programs / program, "--pgdata", self.folder, *arguments]
        subprocess.run(command, check=True, user=user, cwd="/", stdout=subprocess.DEVNULL)

    def control(self, action, mode="fast"):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        self.run(
            "pg_ctl", action, "--wait", "--mode", mode, "--log", self.folder / "log", "--options", options
        )

    def new_database(self):
        """The address of an empty schema, which is much quicker to make than a database."""
        name, server = f"test_{uuid.uuid4().hex}", f"postgresql://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{server}/postgres?options=-csearch_path%3D{name}"


@contextmanager
def running_postgresql():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        missing = "PostgreSQL is not installed: run `sh scripts/install-programs.sh servers`"
        pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)
    with tempfile.TemporaryDirectory(prefix="ipsomun-postgresql-", dir="/tmp") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        server = PostgreSQL(Path(initdb).parent, Path(folder))
        server.run(
            "initdb",
            "--username",
            "postgres",
            "--auth",
            "trust",
            "--encoding",
            "UTF8",
            "--no-locale",
            "--no-sync",
        )
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop", "immediate")
