"""A real PostgreSQL cluster of the tests' own: in a temporary folder, on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

ROLE = "reviews"


def server_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, programs, folder, durable):
        self.password = secrets.token_hex(12)
        self.port = free_port()
        self._programs, self._folder, self._durable = programs, folder, durable
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root

    def create(self):
        (self._folder / "password").write_text(self.password)
        for path in (self._folder, self._folder / "password") if self._user else ():
            shutil.chown(path, self._user)
        login = ("--username", ROLE, "--pwfile", "password", "--auth", "scram-sha-256")
        self._run("initdb", *login, "--no-sync", "--no-locale", "--encoding", "UTF8")

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", "--log", "log", "--options", settings)

    def stop(self):
        """As in a crash: no transaction is finished and no client is waited for."""
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def restart(self):
        self.stop()
        self.start()

    def url(self, database):
        return f"postgresql://{ROLE}:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        import psycopg

        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", self._folder / "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, env={}, capture_output=True, text=True)
        log = self._folder / "log"
        assert done.returncode == 0, done.stderr + (log.read_text()[-2000:] if log.exists() else "")


@contextmanager
def running_cluster(durable=False):
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    programs = server_programs()
    if programs is None:
        pytest.skip("no PostgreSQL server is installed (no initdb on the PATH or in /usr/lib/postgresql)")
    with tempfile.TemporaryDirectory(prefix="vendor-review-postgres-") as folder:
        cluster = Cluster(programs, Path(folder), durable)
        try:
            cluster.create()
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as started:
        yield started


@pytest.fixture
def database(cluster, monkeypatch):
    """An empty database, which this test and the commands that it starts use as their store."""
    url = cluster.new_database()
    monkeypatch.setenv("VENDOR_REVIEW_DATABASE_URL", url)
    return url
