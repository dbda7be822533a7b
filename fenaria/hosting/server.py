"""`fenaria serve`: migrate, collect the static files, and run uvicorn."""

import argparse
import os
import socket
from contextlib import suppress

import django
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from fenaria.hosting import assets
from fenaria.hosting.migrating import migrate

GRACE = 3  # seconds for requests under way to finish, on shutdown


def serve(arguments: list[str]) -> None:
    options = parse(arguments)
    listener = listen(options.host, options.port)
    address = f"http://{options.host}:{listener.getsockname()[1]}"
    os.environ["DJANGO_SETTINGS_MODULE"] = "fenaria.hosting.settings"
    django.setup()
    if options.workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "--workers above 1 needs PostgreSQL: on SQLite, live updates cannot pass from one "
            "process to another. Set DATABASE_URL, or use one worker."
        )
    migrate()
    assets.collect()
    connection.close()
    print(f"Fenária is at {address} and keeps its data in {settings.DATA_DIR}", flush=True)
    config = uvicorn.Config(
        "fenaria.asgi:application",
        workers=options.workers,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=GRACE,
    )
    with suppress(KeyboardInterrupt):
        if options.workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("fenaria serve", description="Serve the site.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default")
    parser.add_argument("--workers", type=int, default=1, help="processes; several need PostgreSQL")
    return parser.parse_args(arguments)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen there: {error}. Try another --port.") from error
    # asyncio sets this only on sockets that it made itself. Without it, responses wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
