"""Listening on a port, and the addresses that lead to it."""

from __future__ import annotations

import errno
import ipaddress
import os
import re
import socket

import ifaddr

from coinche.game.refusals import excerpt

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


class CannotListen(Exception):
    """The message says why, and what to do."""


def listen(host: str, port: int) -> socket.socket:
    try:
        ipv6 = ":" in host
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ipv6 else socket.AF_INET, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        raise CannotListen(_explain(error, excerpt(host), port)) from error
    # Accepted connections inherit this option. Without it, an answer written in two parts waits 40 ms for the second.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _explain(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return (
            f"Port {port} is busy. Stop the program at {url_of('127.0.0.1', port)}, "
            f"or choose another port: coinche serve --port {port % 65535 + 1}"
        )
    if number == errno.EACCES:
        return f"You may not listen on port {port}. Choose one above 1023: coinche serve --port 8162"
    cause = os.strerror(number) if number and number > 0 else "no such host"
    return f"Cannot listen on {host} ({cause}). Use an address of this machine, or 0.0.0.0 for all of them"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def urls(listener: socket.socket) -> tuple[str, list[str]]:
    """The address for this machine's browser, and those for other devices, the likeliest first."""
    host, port = listener.getsockname()[:2]
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        return url_of("127.0.0.1", port), [url_of(other, port) for other in _network_addresses()]
    return url_of(host, port), [] if address.is_loopback else [url_of(host, port)]


def _network_addresses() -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS) or "virtual" in adapter.nice_name.lower()
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not address.is_loopback:
                found.append((address.is_link_local, virtual, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(found)]


def check_public_url(text: str) -> str:
    """The URL as a browser would write it in an Origin header."""
    found = re.fullmatch(r"(https?://(?:[\w.-]+|\[[0-9a-f:]+\]))(:[0-9]{1,5})?/?", text.strip().lower())
    if found is None:
        raise ValueError(f"The public URL is a scheme and a host, as in https://coinche.example, not “{excerpt(text)}”")
    return found[0].removesuffix("/").removesuffix(":443" if found[1].startswith("https") else ":80")
