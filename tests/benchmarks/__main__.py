"""`./run bench`: the real server over HTTP on loopback, on a throwaway PostgreSQL."""

import argparse
import importlib
import os
import resource
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from tests.postgres import throwaway_postgres
from tests.proof.site import Site

parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
parser.add_argument("--headlines", action="store_true", help="time only the headline jobs")
parser.add_argument("--only", default="", metavar="TEXT", help="only jobs with this in their name")
parser.add_argument("--systems", nargs="+", default=["fenaria", "imperial"])
parser.add_argument("--sizes", nargs="+", default=["usual", "large"])
options = parser.parse_args()

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))

with (
    throwaway_postgres(durable=True) as postgres,
    tempfile.TemporaryDirectory() as scratch,
    socket.create_server(("127.0.0.1", 0)) as listener,
    Site(Path(scratch, "site"), DATABASE_URL=postgres.new_database()) as site,
):
    site.environment |= {"FENARIA_RATE_LIMITS": "off", "FENARIA_HOSTS": "testserver"}
    empty_site = Site(Path(scratch, "empty"), DATABASE_URL=postgres.new_database())
    gunicorn = [sys.executable, "-m", "gunicorn", "--log-level=error"]
    floor = subprocess.Popen(
        [*gunicorn, f"--bind=fd://{listener.fileno()}", "tests.benchmarks.floor:application"],
        env=os.environ | {"FLOOR": postgres.new_database()},
        pass_fds=[listener.fileno()],
    )
    try:
        os.environ.update(site.environment)
        django.setup()
        report = importlib.import_module("tests.benchmarks.report").report  # needs Django set up
        report(site, empty_site, listener.getsockname()[1], Path(scratch), options)
    finally:
        floor.terminate()
        floor.wait()
