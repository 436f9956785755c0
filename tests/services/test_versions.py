"""Secrets across versions: a diff shows that one changed, and a rollback never sends another than that version did."""

import pytest

from tests.support.marks import STEM, find, mark
from tests.support.product import TOOLS, definition, refusal

MASK = "********"
UUID, OTHER_UUID = "3f2b8c1e-9a4d-4e7b-b6a1-5c0d2e8f7a19", "0b1f6c2e-1111-4222-8333-9d5e7a4c3b2a"


def versions(user, api, first, *later):
    path = f"{TOOLS}/{user.add_tool(api, name='t', **first)}"
    for changes in later:
        user.data("PUT", path, definition(api, name="t", **changes))
    return path


def sent(user, api, path):
    user.data("POST", path + "/test")
    return api.last


def test_a_records_id_shows_in_a_diff_and_comes_back(user, api):
    urls = [f"{api.url}/databases/{each}/rows" for each in (UUID, OTHER_UUID)]
    path = versions(user, api, *({"url": url} for url in urls))
    change = {"field": "url", "before": urls[0], "after": urls[1]}
    assert user.data("GET", path + "/diff?from=1&to=2") == {"changes": [change], "unknown": []}
    user.data("POST", path + "/rollback", {"version": 1})
    assert sent(user, api, path).path == f"/databases/{UUID}/rows"
    assert user.data("GET", f"{TOOLS}?q={UUID}")["total"] == 1


@pytest.mark.both_databases
def test_a_changed_secret_shows_in_a_diff_and_must_be_entered_to_come_back(product, user, api):
    first, second = ({"url": f"{api.url}/hook/{mark(each)}", "headers": {"X-Token": mark("same")}} for each in "ab")
    path = versions(user, api, first, second)
    change = {"field": "url.path.2", "before": MASK, "after": MASK, "secret": True}
    assert user.data("GET", path + "/diff?from=1&to=2") == {"changes": [change], "unknown": []}

    assert refusal(user("POST", path + "/rollback", {"version": 1})) == (400, "invalid_auth", "url.path.2")
    misnamed = {"version": 1, "values": {"url.path.3": "x"}}
    assert refusal(user("POST", path + "/rollback", misnamed)) == (400, "invalid_config", "values.url.path.3")
    assert sent(user, api, path).path == f"/hook/{mark('b')}"

    user.data("POST", path + "/rollback", {"version": 1, "values": {"url.path.2": mark("a")}})
    assert (sent(user, api, path).path, api.last.headers["X-Token"]) == (f"/hook/{mark('a')}", mark("same"))
    assert user.data("GET", path + "/diff?from=1&to=3")["changes"] == []
    user.data("POST", path + "/rollback", {"version": 2, "values": {"url.path.2": MASK}})
    assert sent(user, api, path).path == f"/hook/{mark('a')}"
    assert find(str(product.rows("manager", "tool_versions")), STEM) == []


def test_a_value_entered_for_a_url_stays_one_value(user, api):
    path = versions(user, api, {"url": api.url + "/x?token=one"}, {"url": api.url + "/x?token=two"})
    user.data("POST", path + "/rollback", {"version": 1, "values": {"url.query.token": "a&b=c#d/e"}})
    assert sent(user, api, path).query == [("token", "a&b=c#d/e")]


def test_a_rollback_takes_all_of_todays_auth(user, api):
    old, new = ({"auth": {"type": "basic", "username": name, "password": f"{name}'s"}} for name in ("ann", "bo"))
    path = versions(user, api, old, new | {"timeout": 5})
    todays = sent(user, api, path).headers["Authorization"]
    changed = [change["field"] for change in user.data("GET", path + "/diff?from=1&to=2")["changes"]]
    assert changed == ["auth.username", "timeout", "auth.password"]
    user.data("POST", path + "/rollback", {"version": 1})
    assert (sent(user, api, path).headers["Authorization"], user.data("GET", path + "/config")["timeout"]) == (
        todays,
        30,
    )


def test_a_secret_follows_its_segment_through_an_edit_and_a_rollback(user, api):
    both = f"{api.url}/keys/{mark('a')}/tokens/{mark('b')}"
    path = versions(user, api, {"url": both}, {"url": f"{api.url}/tokens/{MASK}"})
    assert sent(user, api, path).path == f"/tokens/{mark('b')}"
    assert refusal(user("POST", path + "/rollback", {"version": 1})) == (400, "invalid_auth", "url.path.2")
    user.data("POST", path + "/rollback", {"version": 1, "values": {"url.path.2": mark("a")}})
    assert api.url + sent(user, api, path).path == both


def test_a_host_header_cannot_move_a_stored_key(user, api):
    tool_id = user.add_tool(api)
    moved = user.data("GET", f"{TOOLS}/{tool_id}/config") | {"headers": {"Host": "other.test"}}
    for attempt in [
        ("PUT", f"{TOOLS}/{tool_id}", moved),
        ("POST", f"{TOOLS}/test", {"tool": moved, "tool_id": tool_id}),
    ]:
        assert refusal(user(*attempt)) == (400, "invalid_auth", "auth.key")
    assert api.seen == []


@pytest.mark.parametrize("value", [MASK, "new-words"])
def test_a_choice_that_its_segment_has_left_behind_is_refused(user, api, value):
    path = versions(user, api, {"url": api.url + "/door/old-words", "secrets": {"url.path.2": True}})
    moved = definition(api, url=f"{api.url}/v2/door/{value}")
    stale = user("PUT", path, moved | {"secrets": {"url.path.2": True}})
    assert refusal(stale) == (400, "invalid_config", "secrets.url.path.2")
    user.data("PUT", path, moved | {"secrets": {"url.path.3": True}})
    assert user.data("GET", path + "/config")["url"] == f"{api.url}/v2/door/{MASK}"
    assert sent(user, api, path).path == "/v2/door/" + value.replace(MASK, "old-words")


def test_a_choice_of_data_does_not_show_a_token_that_takes_its_place(user, api):
    as_data = {"secrets": {"url.path.2": False}}
    path = versions(user, api, *({"url": f"{api.url}/ping/{each}"} | as_data for each in (UUID, OTHER_UUID)))
    stale = user("PUT", path, definition(api, url=f"{api.url}/hook/{mark('new')}", **as_data))
    assert refusal(stale) == (400, "invalid_config", "secrets.url.path.2")
    assert user.data("GET", path)["url"] == f"{api.url}/ping/{OTHER_UUID}"


def test_a_rollback_takes_todays_choices_about_auth_and_the_old_ones_about_the_rest(user, api):
    def version(token_path, **secrets):
        auth = {"type": "oauth2", "token_url": api.url + token_path, "client_id": "me", "client_secret": mark("c")}
        return {"url": api.url + "/x?token=next", "auth": auth, "secrets": secrets}

    old = version("/token?key=a8f3k2m9", **{"auth.token_url.query.key": False, "url.query.token": False})
    path = versions(user, api, old, version(f"/tenants/{UUID}", **{"auth.token_url.path.2": True}))
    user.data("POST", path + "/rollback", {"version": 1})
    config = user.data("GET", path + "/config")
    assert (config["url"], config["auth"]["token_url"]) == (old["url"], f"{api.url}/tenants/{MASK}")
    assert config["secrets"] == {"auth.token_url.path.2": True, "url.query.token": False}
