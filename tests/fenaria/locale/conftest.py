import pytest

from fenaria import catalogue


@pytest.fixture(scope="session")
def translations():
    return catalogue.read()


@pytest.fixture(scope="session")
def messages(translations):
    return [message for message in translations if message.id]
