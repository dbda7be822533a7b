"""A throwaway PostgreSQL on loopback, for CI, the proofs and the benchmark.

`python -m tests.postgres COMMAND…` runs a command with `DATABASE_URL` pointing at one.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

MISSING = "PostgreSQL is not installed: `apt install postgresql` or `brew install postgresql`."
# PostgreSQL refuses to run as root.
OWNER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def programs():
    """The folder that holds the server's programs, or None. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self, folder, *, durable):
        self.folder = folder
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.durable = durable
        self.url = self.url_of("postgres")

    def url_of(self, database):
        return f"postgres://postgres:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"fenaria_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        return self.url_of(name)

    def create(self):
        (self.folder / "password").write_text(self.password)
        if OWNER:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, OWNER)
        access = ("--username=postgres", "--auth=scram-sha-256", "--pwfile=password")
        self._run("initdb", *access, "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self.durable}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash, from which the next start has to recover."""
        self._run("pg_ctl", "stop", f"--mode={mode}")

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=OWNER, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def throwaway_postgres(*, durable=False):
    """A running server. Only a `durable` one waits for the disk, as a real one does."""
    if not programs():
        raise FileNotFoundError(MISSING)
    with tempfile.TemporaryDirectory(prefix="fenaria-postgres-") as folder:
        server = Postgres(Path(folder), durable=durable)
        server.create()
        server.start()
        try:
            yield server
        finally:
            server.stop("immediate")


def pgbouncer_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pgbouncer(url):
    """The URL of the same database through a PgBouncer in session mode, otherwise as it comes."""
    server, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory(prefix="fenaria-pgbouncer-") as folder:
        Path(folder, "users").write_text(f'"{server.username}" "{server.password}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port or 5432}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\npool_mode = session\n"
        )
        if OWNER:
            shutil.chown(folder, OWNER)
        command = [pgbouncer_program(), "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=OWNER) as process:
            try:
                while not is_listening(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.05)
                login = server.netloc.rpartition("@")[0]
                yield f"postgres://{login}@127.0.0.1:{port}{server.path}"
            finally:
                process.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # or the server would outlive us
    with throwaway_postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
