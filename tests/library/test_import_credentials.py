"""Which secrets an imported tool sends, and where."""

import json

import pytest

from tests.library.helpers import URL, api_key, members
from tests.library.importing import BEARER, KEY, only, openapi, read
from toolcrib.importers import read_description

NONE = {"type": "none"}
HOME = "https://home.test"
TOKEN = "Zq8Xv2Lk9Rt4Wm7Pb3Nc6Hd"


def postman(url, variable=(), **request):
    return {"item": [{"name": "x", "request": {"method": "POST", "url": url, **request}}], "variable": list(variable)}


def native(server, path="/x", **fields):
    return {"name": "x", "url": server + path, "method": "POST", **fields}


def hush(server, path="/x", **request):
    """A secret that only its variable's type gives away."""
    return postman(server + path, [{"key": "hush", "value": "plain-" + TOKEN, "type": "secret"}], **request)


HOLDERS = {
    "curl bearer": lambda at: f"curl {at}/x -H 'Authorization: Bearer {TOKEN}'",
    "curl user": lambda at: f"curl {at}/x -u me:{TOKEN}",
    "curl second header": lambda at: f"curl {at}/x -u me:pw-000001 -H 'X-Api-Secret: {TOKEN}'",
    "curl cookie": lambda at: f"curl {at}/x -u me:pw-000001 -b 'session={TOKEN}'",
    "curl query": lambda at: f"curl '{at}/x?api_key={TOKEN}' -u me:pw-000001",
    "curl body": lambda at: f"curl {at}/x -u me:pw-000001 -d 'client_secret={TOKEN}'",
    "curl nested": lambda at: f"""curl {at}/x --json '{{"a": {{"api_key": "{TOKEN}"}}}}'""",
    "curl webhook": lambda at: f"curl -X POST {at}/hooks/{TOKEN}",
    "curl bot": lambda at: f"curl {at}/bot123:{TOKEN}/getMe",
    "postman auth": lambda at: postman(at + "/x", auth={"type": "bearer", "bearer": {"token": TOKEN}}),
    "postman header": lambda at: hush(
        at, header=[{"key": "A", "value": "{{hush}}"}, {"key": "B", "value": "{{hush}}"}]
    ),
    "postman path": lambda at: hush(at, "/{{hush}}/x"),
    "postman second path": lambda at: hush(at, "/{{hush}}/x", auth={"type": "bearer", "bearer": {"token": KEY}}),
    "postman query": lambda at: hush(at, "/x?a={{hush}}&b={{hush}}"),
    "own auth": lambda at: native(at, auth=api_key("query", "k", TOKEN)),
    "own path auth": lambda at: native(at, "/{k}/x", auth=api_key("path", "k", TOKEN)),
    "own user": lambda at: native(at.replace("//", f"//me:{TOKEN}@")),
    "own header": lambda at: native(at, headers={" X-Api-Key": f" {TOKEN} "}),
    "own copy": lambda at: native(at, auth={"type": "bearer", "key": TOKEN}, headers={"X-Note": f"is {TOKEN}"}),
    "own query": lambda at: native(at, f"/x?v=1&access_token={TOKEN}"),
    "own mark": lambda at: native(at, headers={"X-Note": TOKEN}, secrets={"headers.X-Note": True}),
    "own const": lambda at: native(at, request_body=members(auth=members(api_key={"const": TOKEN}))),
    "own default": lambda at: native(at, request_params=members(api_key={"type": "string", "default": TOKEN})),
}
each_holder = pytest.mark.parametrize("holder", HOLDERS.values(), ids=HOLDERS)


def holds_token(operation):
    assert TOKEN not in repr([operation.warnings, operation.values])
    return TOKEN in json.dumps(operation.definition)


@each_holder
@pytest.mark.parametrize("base_url", ["https://other.test", "http://home.test", "https://home.test:8443"])
def test_a_descriptions_secret_does_not_go_to_another_origin(holder, base_url):
    for auth in (None, NONE, BEARER):
        assert not holds_token(only(holder(HOME), base_url, auth))
    tool = only(holder(HOME), base_url)
    assert tool.values == only(holder(HOME)).values
    assert tool.lost_secrets and "another server" in tool.warnings[0]


@each_holder
def test_it_stays_at_its_own_origin_unless_none_is_chosen(holder):
    for base_url in (None, HOME, "HTTPS://Home.test:443/v2"):
        assert holds_token(only(holder(HOME), base_url))
        tool = only(holder(HOME), base_url, NONE)
        assert (holds_token(tool), tool.definition["auth"]) == (False, NONE)


@each_holder
def test_it_moves_when_the_user_asks_or_the_description_names_no_server(holder):
    text = holder(HOME) if isinstance(holder(HOME), str) else json.dumps(holder(HOME))
    assert holds_token(read_description(text.encode(), URL, keep_secrets=True).operations[0])
    assert not holds_token(read_description(text.encode(), URL, NONE, keep_secrets=True).operations[0])
    if holder is not HOLDERS["own user"]:
        assert holds_token(only(holder("{{server}}"), URL))


def test_a_base_url_stands_for_one_missing_server():
    commands = "\n".join(f"curl {at}/x -u me:{TOKEN}" for at in ("{{api}}", "{{api}}", "{{billing}}", HOME))
    assert list(map(holds_token, read(commands, URL).operations)) == [True, True, False, False]


def test_what_is_marked_as_secret_or_not_keeps_its_mark_under_a_longer_base_url():
    description = native(HOME, f"/{TOKEN}/room", secrets={"url.path.1": False, "url.path.2": True})
    assert only(description, HOME + "/v2").definition["secrets"] == {"url.path.2": False, "url.path.3": True}
    moved = only(description, URL + "/v2").definition
    assert (moved["url"], moved["secrets"]) == (f"{URL}/v2/{TOKEN}/{{token}}", {"url.path.2": False})


def test_all_but_the_secrets_reaches_the_new_server(api, call):
    body = members(api_key={"const": KEY}, kind={"const": "note"}) | {"required": ["api_key", "kind"]}
    headers = {"X-Api-Key": KEY, "X-Tenant": "shop"}
    description = native(HOME, f"/hooks/{TOKEN}?v=1&token={KEY}", headers=headers, request_body=body)
    call({"token": "new"}, **only(description, f"{api.url}/{TOKEN[::-1]}").definition)
    assert (api.last.target, api.last.json) == (f"/{TOKEN[::-1]}/hooks/new?v=1", {"kind": "note"})
    assert (api.last.headers["X-Tenant"], "X-Api-Key" in api.last.headers) == ("shop", False)


@pytest.mark.parametrize(
    ("written", "path"), [("/oauth/token", "/oauth/token"), ("token", "/v2/token"), ("../token", "/token")]
)
def test_a_relative_token_url_follows_the_base_url(written, path):
    scheme = {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": written}}}
    description = openapi({"/a": {"get": {}}}, components={"securitySchemes": {"s": scheme}}, security=[{"s": []}])
    auth = read(description).auth | {"client_id": "me", "client_secret": KEY}
    assert only(description, HOME + "/v2", auth).definition["auth"]["token_url"] == HOME + path
    assert only(description, None, auth).definition["auth"]["token_url"].startswith(URL)
    assert "still on" in only(description, HOME, auth | {"token_url": URL + path}).warnings[0]


def test_a_credential_goes_to_the_operations_of_its_scheme():
    bearer = {"type": "http", "scheme": "bearer"}
    schemes = {"user": bearer, "admin": bearer, "key": {"type": "apiKey", "in": "header", "name": "X-Key"}}
    takes = [["user"], ["key", "user"], ["admin"], ["key"], []]
    paths = {f"/{n}": {"get": {"security": [{s: []} for s in each]} if each else {}} for n, each in enumerate(takes)}
    description = openapi(paths, components={"securitySchemes": schemes})

    def outcome(auth):
        tools = read(description, auth=auth).operations
        return [(tool.definition["auth"] == auth, "another" in " ".join(tool.warnings)) for tool in tools]

    sent, warned, withheld = (True, False), (True, True), (False, True)
    assert outcome(BEARER) == [sent, sent, warned, withheld, sent]
    assert outcome(api_key("header", "x-key", KEY)) == [withheld, sent, withheld, sent, sent]
    # One that fits no scheme overrules the description.
    assert outcome(api_key("query", "k", KEY)) == [warned, warned, warned, warned, sent]
