"""The link, and the server that listens at it."""

import ipaddress
import os
import re
import secrets
import socket
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import ifaddr
import uvicorn

from scorepad.schemas.errors import ScorepadError
from scorepad.web.app import Phones, application
from scorepad.web.shared_night import SharedNight

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8052
_HOME_NETWORKS = ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
"""The likeliest first. The later ones are also those of VPNs and containers."""


class Link(NamedTuple):
    """All of a night's address but the machine's. It is kept in a hidden file beside it."""

    port: int
    secret: str

    def at(self, address: str) -> str:
        return f"http://{address}:{self.port}/{self.secret}/"


def link_file(notebook: str) -> str:
    folder, name = os.path.split(os.path.realpath(notebook))
    return os.path.join(folder, f".{name[:60]}.link")


def kept_link(notebook: str) -> Link | None:
    with suppress(FileNotFoundError), open(link_file(notebook), "rb") as file:
        if found := re.fullmatch(rb"(\d{1,5}) ([\w-]{22})\s*", file.read()):
            return Link(int(found[1]) % 2**16, found[2].decode())
    return None


def listen(notebook: str, address: str, port: int | None) -> tuple[socket.socket, Link]:
    """The link is that of the last run. Only a port that was not asked for may give way."""
    link = kept_link(notebook) or Link(USUAL_PORT, secrets.token_urlsafe(16))
    try:
        listener = socket.create_server((address, link.port if port is None else port))
    except OSError as error:
        if port is not None:
            cause = f"port {port} cannot be used ({os.strerror(error.errno or 0)})"
            raise ScorepadError(f"{cause}; choose another with --port") from None
        listener = socket.create_server((address, 0))
    # Else each answer's body would wait for the phone to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    link = link._replace(port=listener.getsockname()[1])
    if link != kept_link(notebook):
        for_the_owner_only = partial(os.open, mode=0o600)
        with open(link_file(notebook), "w", opener=for_the_owner_only) as file:
            print(*link, file=file, flush=True)
            os.fsync(file.fileno())
    return listener, link


def own_addresses() -> list[str]:
    """This machine's, with the likeliest for its Wi-Fi first. Asking for them sends nothing."""
    every = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    found = [ipaddress.ip_address(address) for address in every if isinstance(address, str)]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    homes = [ipaddress.ip_network(network) for network in _HOME_NETWORKS]
    usable.sort(key=lambda address: [address not in home for home in homes])
    return list(map(str, usable))


class Server(uvicorn.Server):
    """It logs no request, since each has the secret in its path."""

    def __init__(self, night: SharedNight, secret: str) -> None:
        self._phones = Phones(night)
        config = uvicorn.Config(
            application(self._phones, secret),
            http="h11",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._phones.close()
        await super().shutdown(sockets)
