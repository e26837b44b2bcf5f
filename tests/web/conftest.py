import pytest

from tests.web.phones import Host


@pytest.fixture
def serve():
    """Serve a notebook on loopback, from a thread of this process."""
    hosts = []

    def serve(file="night.txt"):
        hosts.append(Host(file))
        return hosts[-1]

    yield serve
    for host in hosts:
        host.stop()


@pytest.fixture
def phone(serve):
    """A phone at a night of Chinese Poker that Ann, Bob and Cy have begun, at 0.50 a unit."""
    phone = serve().phone()
    phone.begin("chinese", "Ann", "Bob", "Cy", unit="0.50")
    return phone
