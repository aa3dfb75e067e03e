"""Where the dashboard is served: the address in its links, and the names that it answers to."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from hearts_events.errors import HeartsError
from hearts_events.wording import excerpt

# How the command tells the server, which Streamlit starts.
VARIABLE = "HEARTS_EVENTS_SITE"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_USUAL_PORTS = {"http": 80, "https": 443}


class Site(NamedTuple):
    """The server listens at `address`, and people reach it at `url`."""

    address: str
    url: str
    needs_keys: bool

    def answers_to(self, host: str) -> bool:
        """Any other name could be a website's own, pointed at this machine to reach the store."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if name in (*_LOOPBACK, self.address.lower(), urlsplit(self.url).hostname):
            return True
        own = socket.gethostname().lower()
        is_this_machine = _ip(name) is not None or name in (own, f"{own}.local")
        return is_this_machine and not _is_loopback(self.address)

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether the page that makes a request is one of ours. A proxy may change the host."""
        return origin in (self.url, f"http://{host}", f"https://{host}")


def site_at(address: str, port: int, public_url: str | None) -> Site:
    if public_url is not None:
        return Site(address, _origin_of(public_url), needs_keys=True)
    host = _address_on_the_network() if is_every_address(address) else address
    return Site(address, _origin("http", host, port), needs_keys=not _is_loopback(address))


def is_every_address(address: str) -> bool:
    return not address or ((ip := _ip(address)) is not None and ip.is_unspecified)


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(address: str) -> bool:
    return address.lower() == "localhost" or ((ip := _ip(address)) is not None and ip.is_loopback)


def _address_on_the_network() -> str:
    """A Wi-Fi network's usual ranges come before those of containers and private tunnels."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found: list[str] = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    ranges = ("192.168.", "10.", "")
    usable = [each for each in found if not each.startswith(("127.", "169.254."))]
    return next((a for start in ranges for a in usable if a.startswith(start)), "127.0.0.1")


def _origin(scheme: str, host: str, port: int | None) -> str:
    """As a browser writes it."""
    name = f"[{host}]" if ":" in host else host.lower()
    return f"{scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def _origin_of(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        has_more = parts.path.strip("/") or parts.query or parts.fragment or parts.username
        if parts.scheme in _USUAL_PORTS and parts.hostname and not has_more:
            return _origin(parts.scheme, parts.hostname.encode("idna").decode(), parts.port)
    except ValueError:
        pass
    raise HeartsError(
        f"{excerpt(url)} is not the address of a site; "
        "give one with no path, such as https://hearts.example.org"
    )
