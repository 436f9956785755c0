"""The classifier is pure: nothing here opens a connection."""

from ipaddress import ip_address

import pytest

from toolcrib.http.addresses import AddressPolicy, Kind, Rule, classify

KINDS = {
    Kind.PUBLIC: "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 198.17.255.255 "
    "198.20.0.0 223.255.255.255 2606:4700::1111 ::ffff:1.1.1.1 64:ff9b::101:101 2002:101:101::",
    Kind.LOOPBACK: "127.0.0.1 127.255.255.254 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1:: ::127.0.0.1",
    Kind.PRIVATE: "10.0.0.0 100.64.0.0 100.127.255.255 169.254.1.1 172.16.0.0 172.31.255.255 192.168.0.1 192.0.2.1 "
    "240.0.0.1 fc00::1 fe80::1 fec0::1 2001::1 2001:db8::1 64:ff9b:1::1 ::ffff:10.0.0.1",
    Kind.FAKE_IP: "198.18.0.0 198.19.255.255",
    Kind.METADATA: "169.254.169.254 169.254.170.2 100.100.100.200 168.63.129.16 fd00:ec2::254 ::ffff:169.254.169.254 "
    "64:ff9b::a9fe:a9fe 64:ff9b:1::a9fe:a9fe",
    Kind.NOT_A_HOST: "0.0.0.0 0.1.2.3 :: 224.0.0.1 255.255.255.255 ff02::1",
}


@pytest.mark.parametrize(
    ("address", "kind"), [(each, kind) for kind, listed in KINDS.items() for each in listed.split()]
)
def test_classification(address, kind):
    assert classify(ip_address(address)) is kind


@pytest.mark.parametrize(
    ("rule", "host", "address", "port", "allowed"),
    [
        ("10.0.0.0/8", "crm.test", "10.1.2.3", 80, True),
        ("10.0.0.0/8", "crm.test", "192.168.0.1", 80, False),
        ("10.1.2.3:8080", "10.1.2.3", "10.1.2.3", 8080, True),
        ("10.1.2.3:8080", "10.1.2.3", "10.1.2.3", 8081, False),
        ("CRM.test", "crm.test.", "10.1.2.3", 443, True),
        ("crm.test", "evil.crm.test", "10.1.2.3", 443, False),
        ("[fd12::1]:80", "fd12::1", "fd12::1", 80, True),
        ("::1", "localhost", "::1", 80, True),
        ("0.0.0.0/0", "x.test", "169.254.169.254", 80, False),
        ("x.test", "x.test", "169.254.169.254", 80, False),
        ("127.0.0.1", "localhost", "127.0.0.1", 8001, False),
        ("127.0.0.1", "localhost", "127.0.0.1", 8002, True),
    ],
)
def test_what_the_operator_allows(rule, host, address, port, allowed):
    policy = AddressPolicy([Rule.parse(rule)], own_listeners=[Rule.parse("127.0.0.1:8001")])
    assert (policy.objection(host, address, port) is None) == allowed


def test_the_fake_ip_range_names_its_likely_cause():
    assert "fake-IP" in AddressPolicy().objection("api.test", "198.18.0.7", 443)


@pytest.mark.parametrize("text", ["", "*", "*.test", "http://crm.test", "crm.test:port", "10.0.0.0/33", "10.1", "a@b"])
def test_a_malformed_rule_is_refused(text):
    with pytest.raises(ValueError, match="HOST:PORT"):
        Rule.parse(text)
