"""Which addresses a call may reach. Pure: nothing here resolves a name or opens a connection."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Self

from yarl import URL

from toolcrib.messages import Text

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network


class Kind(Enum):
    PUBLIC = auto()
    LOOPBACK = auto()
    PRIVATE = auto()
    FAKE_IP = auto()
    METADATA = auto()
    NOT_A_HOST = auto()


# Spelled out because `is_private` and `is_global` both miss ranges. The first match wins.
_RANGES = [
    (kind, ip_network(block))
    for kind, blocks in [
        # The common address, then those of AWS, Google, Oracle, Alibaba, Volcengine, Azure, Scaleway and Tencent.
        (Kind.METADATA, "169.254.169.254 169.254.170.0/24 fd00:ec2::/32 fd20:ce::254 fd00:c1::a9fe:a9fe 192.0.0.192"),
        (
            Kind.METADATA,
            "100.100.100.200 100.96.0.96 168.63.129.16 169.254.42.42 fd00:42::42 169.254.0.23 169.254.10.10",
        ),
        (Kind.LOOPBACK, "127.0.0.0/8 ::1"),
        # "This network" (which dials this machine), multicast and broadcast.
        (Kind.NOT_A_HOST, "0.0.0.0/8 224.0.0.0/4 255.255.255.255 :: ff00::/8"),
        (Kind.FAKE_IP, "198.18.0.0/15"),  # RFC 2544
        (Kind.PRIVATE, "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 169.254.0.0/16"),  # RFC 1918, 6598, 3927
        (
            Kind.PRIVATE,
            "192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4",
        ),  # RFC 6890
        (Kind.PRIVATE, "2001::/23 2001:db8::/32 3fff::/20"),  # Teredo and other protocols; documentation
        (Kind.PUBLIC, "0.0.0.0/0 2000::/3"),
    ]
    for block in blocks.split()
]
# RFC 4291 (compatible), RFC 2765 (translated), RFC 6052 and RFC 8215 (NAT64).
_ENDS_IN_IPV4 = [ip_network(block) for block in ("::/96", "::ffff:0:0:0/96", "64:ff9b::/96")]
_LOCAL_NAT64 = ip_network("64:ff9b:1::/48")


def unwrap(address: Address) -> Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    if isinstance(address, IPv4Address) or int(address) <= 1:
        return address
    if any(address in block for block in _ENDS_IN_IPV4):
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or IPv6Address(address.packed)


def classify(address: Address) -> Kind:
    address = unwrap(address)
    if address in _LOCAL_NAT64 and classify(IPv4Address(address.packed[-4:])) is Kind.METADATA:
        return Kind.METADATA
    return next((kind for kind, block in _RANGES if address in block), Kind.PRIVATE)


@dataclass(frozen=True)
class Rule:
    """A host name or a range of addresses, on one port or on all."""

    target: str | Network
    port: int | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read HOST, HOST:PORT or CIDR."""
        try:
            if "/" in text or (text.count(":") > 1 and "[" not in text):
                return cls(ip_network(text, strict=False))
            url = URL(f"//{text}")
            host = (url.raw_host or "").rstrip(".")
            if ":" in host or re.fullmatch(r"[\d.]+", host):
                return cls(ip_network(host), url.explicit_port)
            if re.fullmatch(r"[\w.-]+", host) and not re.search("[@?#]", text):
                return cls(host, url.explicit_port)
        except ValueError:
            pass
        raise ValueError(f"{text!r} is not HOST, HOST:PORT or a CIDR range such as 10.0.0.0/8")

    def covers(self, host: str, address: Address | None, port: int) -> bool:
        if self.port not in (None, port):
            return False
        if isinstance(self.target, str):
            return self.target == host.rstrip(".")
        return address is not None and unwrap(address) in self.target


class AddressPolicy:
    def __init__(self, allowed: Iterable[Rule] = (), own_listeners: Iterable[Rule] = ()) -> None:
        self._allowed, self._own_listeners = tuple(allowed), tuple(own_listeners)

    def allows_name(self, host: str, port: int) -> bool:
        return any(rule.covers(host, None, port) for rule in self._allowed)

    def objection(self, host: str, dialled: str, port: int) -> Text | None:
        """Why `host`, which resolved to the address `dialled`, must not be called. None if it may be."""
        address = ip_address(dialled)
        kind = classify(address)
        target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        if kind is Kind.METADATA:
            return Text("%(target)s is a cloud metadata service, which tools may never call.", target=target)
        if kind is Kind.NOT_A_HOST:
            return Text("%(target)s is not the address of a single host.", target=target)
        if any(rule.covers(host, address, port) for rule in self._own_listeners):
            return Text("%(target)s is Toolcrib itself, which tools may never call.", target=target)
        if kind is Kind.PUBLIC or any(rule.covers(host, address, port) for rule in self._allowed):
            return None
        if kind is Kind.FAKE_IP:
            return Text(
                "%(target)s is in 198.18.0.0/15; a proxy in fake-IP mode is the likely cause. "
                "The operator can allow it with --allow-host 198.18.0.0/15",
                target=target,
            )
        return Text(
            "%(target)s is not a public address. The operator can allow it with --allow-host %(target)s", target=target
        )
