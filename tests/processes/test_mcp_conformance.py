"""Scenarios of the official MCP conformance suite. npm fetches it once, into pytest's cache."""

import json
import shutil
import subprocess

import pytest

from tests.support.product import Product, clean_environment
from tests.support.servers import Api, Relay, Reply

pytestmark = pytest.mark.slow("installs and runs the conformance suite")

# The release of the suite that covers each revision.
SUITES = {"2025-11-25": "0.1.16", "2026-07-28": "0.2.0-alpha.12"}
EVERY_REVISION = ["tools-list", "tools-call-simple-text", "tools-call-error", "dns-rebinding-protection"]
SCENARIOS = {
    "2025-11-25": [*EVERY_REVISION, "server-initialize", "ping"],
    "2026-07-28": [*EVERY_REVISION, "server-stateless", "http-header-validation", "caching"],
}
# The suite counts these as failures on a server that lacks the feature.
NOT_OFFERED = {
    # No tool needs a capability of the client's.
    "server-stateless": {"sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400"},
    "caching": {f"sep-2549-{kind}-list-caching-hints" for kind in ("prompts", "resources", "resources-templates")},
}


@pytest.fixture(scope="module")
def suites(request):
    """The command for each revision."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm) or int(subprocess.check_output([node, "-p", "parseInt(process.versions.node)"])) < 22:
        pytest.skip("Node 22 and npm are not installed.")
    commands = {}
    for revision, release in SUITES.items():
        folder = request.config.cache.mkdir(f"mcp-conformance-{release}")
        if not (folder / "installed").exists():
            install = [npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-package-lock"]
            result = subprocess.run(
                [*install, f"@modelcontextprotocol/conformance@{release}"], capture_output=True, text=True, timeout=300
            )
            if result.returncode:
                pytest.skip(f"npm could not install the conformance suite: {result.stderr}")
            (folder / "installed").touch()
        commands[revision] = [node, folder / "node_modules/.bin/conformance"]
    return commands


@pytest.fixture(scope="module")
def mcp_url(suites, tmp_path_factory):
    """The suite sends no key, so a relay adds one. It passes the rest on unchanged, Host and Origin included."""
    with (
        Product(tmp_path_factory.mktemp("product")) as product,
        Api(Reply(b"Some text.")) as working,
        Api(Reply(b"No.", 500)) as failing,
        Relay(product.manager_port) as relay,
    ):
        user = product.new_user()
        names = ["test_simple_text", "test_streaming_elicitation", "test_logging_tool"]
        tool_ids = [user.add_tool(working, name=name) for name in names]
        key = user.add_key(*tool_ids, user.add_tool(failing, name="test_error_handling"))

        def with_key(seen):
            seen.headers["Authorization"] = f"Bearer {key['key']}"
            return relay.forward(seen)

        relay.will(with_key)
        yield relay.url + "/mcp"


@pytest.mark.parametrize(("revision", "scenario"), [(each, name) for each in SCENARIOS for name in SCENARIOS[each]])
def test_a_scenario(suites, mcp_url, tmp_path, revision, scenario):
    options = ["--url", mcp_url, "--scenario", scenario, "--spec-version", revision, "--output-dir", tmp_path]
    subprocess.run([*suites[revision], "server", *options], env=clean_environment(), timeout=90, check=False)
    [report] = tmp_path.rglob("checks.json")
    checks = json.loads(report.read_text())
    assert any(check["status"] == "SUCCESS" for check in checks)
    faults = {check["id"] for check in checks if check["status"] in ("FAILURE", "WARNING")}
    assert faults == NOT_OFFERED.get(scenario, set())
