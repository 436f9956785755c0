import asyncio
import ssl

import pytest
import trustme

from tests.support.servers import Api
from toolcrib import executor
from toolcrib.http.addresses import Rule
from toolcrib.http.client import Network, NetworkSettings
from toolcrib.tool import Tool


@pytest.fixture
def call(api):
    """Call a tool that GETs the test's API unless told otherwise, over a network that allows only 127.0.0.1."""

    def run(arguments=None, *, using=executor.call, times=1, network=None, **definition):
        async def calling():
            opened = Network(NetworkSettings(**{"allowed": (Rule.parse("127.0.0.1"),), **(network or {})}))
            try:
                return [await using(opened, tool, arguments or {}) for _ in range(times)][-1]
            finally:
                await opened.close()

        tool = Tool.read({"name": "t", "url": api.url + "/x", "method": "GET", **definition})
        return asyncio.run(calling())

    return run


@pytest.fixture
def blocked():
    try:
        server = Api(host="127.0.0.2")
    except OSError:
        pytest.skip("127.0.0.2 is not a local address here.")
    with server:
        yield server
    assert server.connections == 0


@pytest.fixture
def secure(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Api(tls=context) as server:
        server.trusted = {"ca_file": str(tmp_path / "ca.pem")}
        yield server
