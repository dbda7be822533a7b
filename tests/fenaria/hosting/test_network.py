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


def test_a_chosen_address_is_the_one_given_out(plug_in):
    plug_in(eth0="192.168.0.5", wlan0="10.0.0.23")
    assert configure("10.0.0.23", 8000, lan=True) == "http://10.0.0.23:8000"


def test_with_no_network_the_host_is_told_to_join_one(plug_in):
    plug_in(lo="127.0.0.1")
    with pytest.raises(CommandError, match="Join the same Wi-Fi"):
        configure("0.0.0.0", 8000, lan=True)
