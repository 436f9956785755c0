"""What the web app sends to the Agent Manager, and what it holds while it waits."""

from contextlib import closing

import pytest

from tests.support.faults import WriteLock, relayed
from tests.support.product import AGENTS, KEYS, SECRET, TOOLS, definition, refusal
from tests.support.servers import Reply
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def product(new_databases, tmp_path_factory):
    with relayed(tmp_path_factory.mktemp("requests"), TOOLCRIB_WORKERS="1", **new_databases()) as running:
        yield running


@pytest.fixture
def answer(product):
    """A function that sets how every request to the Agent Manager is answered."""
    yield lambda function: setattr(product.relay, "answer", function)
    product.relay.answer = product.relay.forward


def test_a_masked_update_is_one_request_and_stands_if_its_reply_is_lost(product, user, api, answer):
    path = f"{TOOLS}/{user.add_tool(api)}"
    masked, relay = user.data("GET", path + "/config"), product.relay
    before = len(relay.seen)
    user.data("PUT", path, masked | {"description": f"Has {SECRET} in it."})
    assert len([seen for seen in relay.seen[before:] if seen.path.startswith("/tools")]) == 1
    assert SECRET not in str(product.rows("webapp"))

    answer(lambda seen: relay.lose_reply(seen) if seen.path.endswith("/versions") else relay.forward(seen))
    assert refusal(user("PUT", path, masked | {"name": "edited"})) == (503, "am_unavailable")
    eventually(lambda: user.data("GET", path)["name"] == "edited")
    assert (user.data("POST", path + "/test")["ok"], api.last.headers["X-API-Key"]) == (True, SECRET)


@pytest.mark.slow("starts an installation of its own")
def test_a_foreign_manager_that_takes_the_address_gets_no_mask_to_store(product, user, api, answer):
    path = f"{TOOLS}/{user.add_tool(api)}"
    masked, stored = user.data("GET", path + "/config"), []

    def foreign(seen):
        if seen.method == "PUT" or seen.path == "/tools/generate":
            stored.append(seen.body)
            return Reply({"success": True, "tool_ref_id": "theirs"})
        return Reply({"detail": "Not Found"}, 404)

    answer(foreign)
    assert not user("PUT", path, masked).ok
    eventually(lambda: refusal(user("GET", path + "/config")) == (501, "am_unsupported"))
    assert (refusal(user("PUT", path, masked)), stored) == ((400, "invalid_auth", "auth.key"), [])
    answer(product.relay.forward)
    eventually(lambda: user("GET", path + "/config").ok)


@pytest.mark.both_databases
def test_no_request_waits_with_a_lock(product, user, api, answer):
    checked = []

    def with_the_web_database_locked(seen):
        if seen.path != "/healthz":
            with closing(WriteLock(product, "webapp", "users", "open_changes", "external_data_tools")):
                checked.append(seen.method)
        return product.relay.forward(seen)

    answer(with_the_web_database_locked)
    tool_id = user.add_tool(api)
    user.data("PUT", f"{TOOLS}/{tool_id}", definition(api))
    user.add_agent()
    user.data("PUT", AGENTS + "/helper", {})
    for path in (f"{KEYS}/{user.add_key(tool_id)['id']}", AGENTS + "/helper", f"{TOOLS}/{tool_id}"):
        user.data("DELETE", path)
    assert checked.count("DELETE") == 3
