"""Where the table listens, and which address to tell a phone. IPv4 and IPv6 alike."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError. "::" takes IPv4 as well, and a name that has both is taken as IPv4."""
    family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda found: found[0])
    both = family == socket.AF_INET6 and ip_address(address[0]).is_unspecified
    listening = socket.create_server(address, family=family, dualstack_ipv6=both)
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def for_phones(host: str, port: int) -> str:
    """As it stands in a URL. It is looked up each time, since Wi-Fi may come up long after the table does."""
    try:
        address = ip_address(host)
    except ValueError:
        return f"{host}:{port}"
    if address.is_unspecified:
        served = [each for each in _reachable() if each.version <= address.version]
        if not served:
            return f"localhost:{port}"
        address = min(served, key=lambda each: (each.is_link_local, each.version))
    return f"[{address}]:{port}" if address.version == 6 else f"{address}:{port}"


def _reachable() -> list[IPv4Address | IPv6Address]:
    """Those of Wi-Fi and Ethernet first. No browser takes an IPv6 link-local address."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: not adapter.name.startswith(("w", "e")))
    found = (ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]) for a in adapters for each in a.ips)
    return [each for each in found if not each.is_loopback and not (each.version == 6 and each.is_link_local)]
