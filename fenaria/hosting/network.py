"""Where the server listens, and how others reach it."""

import ipaddress
import re
import socket

import ifaddr
from django.core.management import CommandError

EVERYWHERE = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach: how their
# names begin on Linux and macOS, and words in their descriptions on Windows.
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hamachi|tailscale|tunnel|virtual|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
HOME = ipaddress.IPv4Network("192.168.0.0/16")
VIRTUALBOX = ipaddress.IPv4Network("192.168.56.0/24")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        advice = "Try another --port, unless Fenária is already running there"
        raise CommandError(f"Cannot listen there: {error}. {advice}.") from error
    # asyncio sets this only on sockets that it made itself. Without it, responses wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the room's network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(VIRTUAL.search(adapter.nice_name))
        for address in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                unlikely = (address in VIRTUALBOX, not address.is_private, address not in HOME)
                ranked.append((virtual, *unlikely, str(address)))
    return [address for *_, address in sorted(ranked)]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
