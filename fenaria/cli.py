"""The `fenaria` command: `serve`, or any management command on a database that is ready for it."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, OperationalError

from fenaria.hosting import server
from fenaria.hosting.accidents import accident_behind
from fenaria.hosting.migrating import migrate

USAGE = """\
usage: fenaria [COMMAND] [OPTIONS]

  serve                  Serve the site (the default). --lan lets phones at the table in
  demo                   Add a sample campaign, and print how to enter it
  backup FILE            Save the whole site in one file, even while it is serving
  restore FILE           Bring a backup back, on either database
  import                 Bring weapons or XP in from a spreadsheet
  admit EMAIL            Let someone start campaigns while sign-ups are closed
  reset_password EMAIL   Print a link with which someone chooses a new password
  sign_in_link CAMPAIGN  Print a one-use link that signs in its owner
  storage                List who stores how much
  remove_account WHO     Delete a person and what they store
  clear_away             Delete abandoned demos and empty guests now

`fenaria COMMAND --help` lists a command's options. Django's own commands work too."""

# These take the database at whichever version they find it.
UNMIGRATED = ("backup", "restore", "migrate")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fenaria.settings")
    try:
        run(sys.argv[1:])
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"fenaria: {error}")
    except (DatabaseError, OSError) as error:
        if accident := accident_behind(error):
            sys.exit(f"fenaria: {accident.advice}")
        if isinstance(error, OperationalError):
            sys.exit(f"fenaria: The database did not answer: {error}")
        if isinstance(error, PermissionError):
            sys.exit(f"fenaria: This user may not use {error.filename}: change its permissions.")
        raise


def run(arguments: list[str]) -> None:
    match arguments:
        case ["help" | "--help" | "-h"]:
            print(USAGE)
        case ["--version"]:
            print(version("fenaria"))
        case ["serve", *options]:
            server.serve(options)
        case [verb, *options] if not verb.startswith("-"):
            django.setup()
            if needs_tables(verb, options):
                migrate()
            execute_from_command_line(["fenaria", verb, *options])
        case _:
            server.serve(arguments)


def needs_tables(verb: str, options: list[str]) -> bool:
    ours = get_commands().get(verb, "").startswith("fenaria")
    given = {option.partition("=")[0] for option in options}
    files_only = "--dry-run" in given and "--campaign" not in given
    return ours and verb not in UNMIGRATED and not files_only and not given & {"--help", "-h"}
