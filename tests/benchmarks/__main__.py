"""`./run bench`: the real server over HTTP on loopback, on a throwaway database."""

import argparse
import importlib
import os
import resource
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django

from tests.postgres import throwaway_postgres
from tests.proof.site import Site

DATABASES = ("sqlite", "postgresql")

parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
parser.add_argument("--headlines", action="store_true", help="time only the headline jobs")
parser.add_argument("--jobs", action="store_true", help="everything but --imports and --phones")
parser.add_argument("--homebrew", action="store_true", help="only what a referee's rules cost")
parser.add_argument("--imports", action="store_true", help="only the largest imports, beside play")
parser.add_argument("--phones", action="store_true", help="only a slow link, and 20 busy tables")
parser.add_argument("--database", choices=DATABASES, help="for --imports; by default, each")
parser.add_argument(
    "--shares", nargs="+", type=float, default=[0.25, 0.5, 1], help="of each import's largest size"
)
parser.add_argument("--only", default="", metavar="TEXT", help="only jobs with this in their name")
parser.add_argument("--rounds", type=int, metavar="N", help="at most this many")
parser.add_argument("--systems", nargs="+", default=["fenaria", "imperial"])
parser.add_argument("--sizes", nargs="+", default=["usual", "large"])
options = parser.parse_args()
if options.database and not options.imports:
    parser.error("--database goes with --imports: the floor runs on PostgreSQL")

if options.phones:
    options.database = "sqlite"

most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))


@contextmanager
def floor_server(database):
    """The port of the one-line Django project that each job is compared with."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        gunicorn = [sys.executable, "-m", "gunicorn", "--log-level=error"]
        floor = subprocess.Popen(
            [*gunicorn, f"--bind=fd://{listener.fileno()}", "tests.benchmarks.floor:application"],
            env=os.environ | {"FLOOR": database},
            pass_fds=[listener.fileno()],
        )
        try:
            yield listener.getsockname()[1]
        finally:
            floor.terminate()
            floor.wait()


def measure():
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if options.database != "sqlite":
            postgres = stack.enter_context(throwaway_postgres(durable=True))

        def new_site(name):
            url = "" if options.database == "sqlite" else postgres.new_database()
            variables = {"FENARIA_RATE_LIMITS": "off", "FENARIA_HOSTS": "testserver"}
            return stack.enter_context(Site(scratch / name, DATABASE_URL=url, **variables))

        site = new_site("site")
        os.environ.update(site.environment)
        django.setup()
        report = importlib.import_module("tests.benchmarks.report")  # needs Django set up
        if options.imports:
            report.report_imports(site, options)
        elif options.phones:
            report.report_phones(site, options)
        else:
            floor_port = stack.enter_context(floor_server(postgres.new_database()))
            report.report(site, new_site("empty"), floor_port, scratch, options)


def measure_imports_on_each_database():
    """Each in a process of its own, since Django is set up only once."""
    for database in DATABASES:
        arguments = ["--imports", f"--database={database}", f"--only={options.only}"]
        arguments += ["--shares", *map(str, options.shares)]
        subprocess.run([sys.executable, "-m", "tests.benchmarks", *arguments], check=True)


if options.imports and not options.database:
    measure_imports_on_each_database()
else:
    measure()
    parts = ("imports", "headlines", "jobs", "homebrew", "phones", "only")
    if not any(getattr(options, each) for each in parts):
        measure_imports_on_each_database()
        subprocess.run([sys.executable, "-m", "tests.benchmarks", "--phones"], check=True)
