"""`fenaria serve`: migrate, collect the static files, and run uvicorn."""

import argparse
import os
import socket
import sys
from contextlib import suppress

import django
import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from fenaria.hosting import assets, network, sqlite, stopping
from fenaria.hosting.accidents import Accident
from fenaria.hosting.locks import schema_lock, server_lock
from fenaria.hosting.migrating import migrate

GRACE = 5  # seconds for requests under way to finish, on shutdown
# Seconds, and longer than a proxy keeps an idle connection: if both ends gave up at once, a request
# could be sent just as it closed. It also spares a phone a new connection for each tap.
KEPT_OPEN = 130


def serve(arguments: list[str]) -> None:
    options = parse(arguments)
    host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
    listener = network.listen(host, options.port)
    address = configure(host, listener.getsockname()[1], lan=options.lan)
    django.setup()
    if options.workers > 1 and sqlite.in_use():
        raise CommandError(
            "--workers above 1 needs PostgreSQL: on SQLite, live updates cannot pass from one "
            "process to another. Set DATABASE_URL, or use one worker."
        )
    with server_lock("use that server, or stop it first"):
        is_new = sqlite.in_use() and not sqlite.size("")
        prepare()
        greet(address, lan=options.lan, is_new=is_new)
        try:
            run(listener, options.workers)
        finally:
            sqlite.checkpoint(wait=GRACE)


def prepare() -> None:
    with schema_lock():
        if not sqlite.passes_check(indexes=False):
            raise CommandError(Accident.DAMAGED.advice)
    migrate()
    assets.collect()
    connection.close()


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "fenaria.hosting.worker:application",
        factory=True,
        workers=workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=KEPT_OPEN,
        timeout_graceful_shutdown=GRACE,
    )
    with suppress(KeyboardInterrupt):
        stopping.interrupt_on_terminate()
        stopping.terminate_on_hangup()
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("fenaria serve", description="Serve the site.")
    parser.add_argument("--host", help="the address to listen on; 127.0.0.1 by default")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default")
    parser.add_argument("--workers", type=int, default=1, help="processes; several need PostgreSQL")
    parser.add_argument("--lan", action="store_true", help="let in phones on the same network")
    options = parser.parse_args(arguments)
    if options.workers < 1:
        parser.error("--workers must be at least 1")
    return options


def configure(host: str, port: int, *, lan: bool) -> str:
    """Return the server's address. Settings go by the environment, which workers inherit."""
    everywhere = host in network.EVERYWHERE
    names = network.own_addresses() if everywhere else [network.in_url(host)]
    if lan and not names:
        raise CommandError("--lan found no network. Join the same Wi-Fi as the phones.")
    address = f"http://{'localhost' if everywhere and not lan else names[0]}:{port}"
    os.environ["DJANGO_SETTINGS_MODULE"] = "fenaria.hosting.settings"
    os.environ["FENARIA_HOSTS"] = ",".join([*names, os.environ.get("FENARIA_HOSTS", "")])
    if lan and not os.environ.get("FENARIA_URL"):
        os.environ["FENARIA_URL"] = address  # so that invitations made on this machine work
    return address


def greet(address: str, *, lan: bool, is_new: bool) -> None:
    if lan:
        segno.make_qr(settings.PUBLIC_URL).terminal(compact=True)
    public = f", for {settings.PUBLIC_URL}" if settings.PUBLIC_URL not in ("", address) else ""
    data = f"the folder {sqlite.path().parent}" if sqlite.in_use() else "PostgreSQL"
    print(f"Fenária is at {address}{public}\nIts data is in {data}. Ctrl+C stops it.")
    if is_new:
        print("The site is new. To bring an earlier one here, use `fenaria restore FILE`.")
    if lan and (others := [each for each in network.own_addresses() if f"/{each}:" not in address]):
        print(f"If phones cannot reach it, add --host with another address: {', '.join(others)}.")
    if sqlite.disk_is_full():
        print(Accident.FULL_DISK.advice)
    sys.stdout.flush()
