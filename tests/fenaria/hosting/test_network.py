import os

import ifaddr
import pytest
from django.core.management import CommandError

from fenaria.hosting.server import configure


@pytest.fixture
def plug_in(monkeypatch):
    monkeypatch.setattr(os, "environ", {})

    def plug_in(**addresses):
        adapters = [ifaddr.Adapter(k, k, [ifaddr.IP(v, 24, k)]) for k, v in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug_in


def test_phones_and_invitations_get_the_address_on_the_wifi(plug_in):
    plug_in(lo="127.0.0.1", virbr0="192.168.122.1", docker0="172.17.0.1", wlan0="10.0.0.23")
    assert configure("0.0.0.0", 8000, lan=True) == "http://10.0.0.23:8000"
    assert os.environ["FENARIA_URL"] == "http://10.0.0.23:8000"


@pytest.mark.parametrize(
    "other",
    [
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"},
        {"VMware Virtual Ethernet Adapter for VMnet8": "192.168.17.1"},
        {"Hyper-V Virtual Ethernet Adapter": "192.168.112.1"},
        {"TAP-Windows Adapter V9": "10.0.0.2"},
        {"Ethernet 2": "192.168.56.1"},
    ],
)
def test_on_windows_too_the_wifi_comes_before_any_virtual_adapter(plug_in, other):
    plug_in(**other, **{"Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23"})
    assert configure("0.0.0.0", 8000, lan=True) == "http://10.0.0.23:8000"


def test_a_chosen_address_is_the_one_given_out(plug_in):
    plug_in(eth0="192.168.0.5", wlan0="10.0.0.23")
    assert configure("10.0.0.23", 8000, lan=True) == "http://10.0.0.23:8000"


def test_with_no_network_the_host_is_told_to_join_one(plug_in):
    plug_in(lo="127.0.0.1")
    with pytest.raises(CommandError, match="Join the same Wi-Fi"):
        configure("0.0.0.0", 8000, lan=True)
