"""The address at which people can reach this machine."""

import socket

import ifaddr

EVERY_ADDRESS = ("0.0.0.0", "::")


def address_of(host: str, port: int) -> str:
    """The link to a server that listens on `host`."""
    if host in EVERY_ADDRESS:
        host = _lan_address() or f"{socket.gethostname()}.local"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _lan_address() -> str | None:
    addresses = (str(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4)
    return next((each for each in addresses if not each.startswith(("127.", "169.254."))), None)
