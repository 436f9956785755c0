import pytest

from tests.library.helpers import URL, api_key, fault, members, refused, tool
from toolcrib.definition.model import Definition
from toolcrib.redaction import MASK
from toolcrib.secrets.detect import is_credential
from toolcrib.secrets.masking import display_url
from toolcrib.tool import Tool

MARK = "Zq7xK2mV9pLw4Rt8"
PLACES = {
    "auth.key": {"auth": api_key("header", "X-Key", MARK)},
    "auth.password": {"url": f"https://me:{MARK}@api.test/x"},
    "auth.username": {"auth": {"type": "basic", "username": MARK}},
    "headers.Cookie": {"headers": {"Cookie": f"id={MARK}"}},
    "headers.X-Custom": {"headers": {"X-Custom": f"Bearer {MARK}"}},
    "url.query.appid": {"url": f"{URL}/x?q=1&appid={MARK}"},
    "url.query.servicekey": {"url": f"{URL}/x?servicekey={MARK}"},
    "url.path.1": {"url": f"{URL}/{MARK}:{{verb}}", "request_params": members(verb={})},
    "request_body.$defs.api_key.const": {
        "request_body": members(k={"$ref": "#/$defs/api_key"}) | {"$defs": {"api_key": {"const": MARK}}}
    },
    "url.path.2": {"url": f"{URL}/hook/{MARK}"},
    "request_params.properties.ak.default": {"request_params": members(ak={"type": "string", "default": MARK})},
    "request_body.properties.token.const": {"request_body": members(token={"const": MARK})},
}


@pytest.mark.parametrize("field", PLACES)
def test_a_secret_is_masked_and_goes_back_only_to_its_own_host(field):
    saved = tool(**PLACES[field])
    config = saved.definition.to_json()
    assert MARK not in str(config) + str(saved.signature.input_schema)
    assert MARK in str(saved.secrets)
    assert tool(saved, **config | {"description": "edited"}).secrets == saved.secrets
    for elsewhere in ("https://other.test", "http://api.test", "https://api.test:8443"):
        moved = config | {"url": config["url"].replace(URL, elsewhere)}
        assert fault(refused(tool, saved, **moved)) == ("invalid_auth", field)
    assert fault(refused(tool, **config)) == ("invalid_auth", field)


@pytest.mark.parametrize(
    ("auth", "kept"),
    [
        (api_key("header", "x-key", "********"), True),
        (api_key("header", "X-Other", "********"), False),
        (api_key("query", "X-Key", "********"), False),
        ({"type": "bearer", "key": "********"}, False),
        (api_key("header", "X-Key", "prefix ********"), False),
    ],
)
def test_a_mask_keeps_a_secret_only_in_the_same_slot(auth, kept):
    stored = tool(**PLACES["auth.key"])
    edit = {"auth": auth, "url": "https://API.test:443/v2"}
    if kept:
        assert tool(stored, **edit).secrets == stored.secrets
    else:
        assert fault(refused(tool, stored, **edit)) == ("invalid_auth", "auth.key")


def test_a_secret_is_not_kept_where_it_would_be_shown():
    stored = tool(**PLACES["auth.username"])
    edit = {"type": "basic", "username": "********", "password": "new"}
    assert fault(refused(tool, stored, auth=edit)) == ("invalid_auth", "auth.username")


def test_a_key_pasted_twice_is_masked_twice():
    saved = tool(**PLACES["auth.key"], headers={"X-Copy": MARK}, url=f"{URL}/x?c={MARK}", description=f"Key: {MARK}")
    assert MARK not in str(saved.definition.to_json())


@pytest.mark.parametrize(
    "path",
    [
        "/services/T0AAAAAAA/B0BBBBBBB/<" + "X" * 24 + ">",
        "/open-apis/bot/v2/hook/<0b1f6c2e-1111-4222-8333-9d5e7a4c3b2a>",
        "/bot<123456:ABC-DEF1234ghIkl-zyx57W2v1u123ew11>/sendMessage",
        "/api/webhooks/112233445566778899/<aB3dE5fG7hI9-kL1mN3oP5qR_7sT9uV1wX3yZ>",
        "/v6/<0123456789abcdef01234567>/latest/USD",
        "/v1/models/gemini-1.5-flash-001:generateContent",
        "/models/Llama-3.1-8B-Instruct-Q4_K_M",
        "/api/v2/getUserProfileByIdAndName/2026-01-23T10:00:00Z",
        "/data/20240101T000000Z",
        "/webhooks/subscription-settings",
    ],
)
def test_only_tokens_in_a_path_are_masked(path):
    before, _, rest = path.partition("<")
    token, _, after = rest.partition(">")
    saved = tool(url=URL + before + token + after)
    assert saved.definition.url == URL + before + "********" * bool(token) + after


def test_names_of_credentials():
    secret = "Authorization X-API-Key apikey api_key appid app_id ak access_token X-Auth-Token client_secret key Cookie"
    innocent = "Accept X-Request-ID Idempotency-Key pageToken sort_key max_tokens keyword author monkey design bypass"
    assert [name for name in f"{secret} {innocent}".split() if is_credential(name)] == secret.split()


@pytest.mark.parametrize(
    ("name", "default"),
    [("token", "ETH"), ("object_key", "reports/2024.csv"), ("file_key", MARK), ("secret_name", "database-1")],
)
def test_a_default_that_is_a_choice_stays_an_argument(name, default):
    schema = tool(request_params=members({name: {"type": "string", "default": default}})).signature.input_schema
    assert schema["properties"][name]["default"] == default


def test_a_copy_of_a_key_where_models_read_is_refused():
    params = members(q={"description": f"Use {MARK}"})
    assert fault(refused(tool, **PLACES["auth.key"], request_params=params)) == ("invalid_config", "request_params")


def test_the_url_for_display_hides_every_query_value_and_is_short():
    assert display_url(tool(url=f"{URL}/x?a=1&b=two").definition) == f"{URL}/x?a=********&b=********"
    assert len(display_url(tool(url=f"{URL}/{'a/' * 1000}").definition)) == 500


UUID, OTHER_UUID = "3f2b8c1e-9a4d-4e7b-b6a1-5c0d2e8f7a19", "0b1f6c2e-1111-4222-8333-9d5e7a4c3b2a"
SHA = "9fceb02d0ae598e95dc970b74767f19372d61af8"


@pytest.mark.parametrize(
    "rest",
    [
        *(f"/databases/{UUID}/rows", f"/repos/a/b/commits/{SHA}", f"/v1/user/{UUID}", f"/v4/spreadsheets/{MARK}"),
        *(f"/orgs/{UUID}/projects/{OTHER_UUID}", f"/resourceGroups/{UUID}", f"/purchase-orders/{SHA}"),
        *("/x?key=shoes", "/x?key=PROJ-123", "/x?key=reports/2024.csv", "/x?session=morning", "/x?sign=leo"),
        *("/x?product_key=blue-shirt", "/x?key=2024", "/x?key=%E9%9E%8B"),
        *(f"/{name}/{UUID}" for name in ("s3buckets", "ec2-instances", "skus", "barcodes", "mappings", "tarball")),
        *("/v0/appLkNDICXNqxSDhG/tbl8RkQ2xVw9ZpL3m", "/x?key=keyboard", "/x?key=2024-2025-2026", "/x?key=iPhone15"),
    ],
)
def test_ids_and_words_are_data(rest):
    saved = tool(url=URL + rest, description=rest)
    assert (saved.secrets, saved.definition.description) == ({}, rest)


@pytest.mark.parametrize(
    "rest",
    [
        *(f"/{name}/{UUID}" for name in ("keys", "api-keys", "accessTokens", "invites", "sessions", "v3", "ping")),
        *(f"/status/{UUID}", f"/hooks/rooms/{UUID}", f"/users/sk-{MARK}", f"/{SHA}", f"/send/{MARK}"),
        *(f"/x?key={MARK}", "/x?key=a8f3k2m9", "/x?key=1234567890", "/x?key=qwhdjskeuchdnsjw", f"/x?sign={SHA}"),
        *("/x?key=YOUR_KEY", "/x?password=shoes", "/x?pwd=1", "/x?api_key=shoes", "/x?token=abc", "/x?sig=leo"),
        *(f"/{name}/{UUID}" for name in ("password-resets", "heartbeats", "feeds", "callbacks", "authorizations")),
        *(f"/incomingwebhooks/rooms/{UUID}", f"/webhook-test/orders/{UUID}", "/hooks/catch/123456/b0x9zq1"),
        *("/x?key=OB4BZ-D4W3U-B7VVO-4PJWW-6TKDJ-WPB77", "/x?key=ABCDE-FGHIJ-KLMNO-PQRST", "/x?key=abc123xyz"),
        *("/x?key=smtdkrwvqpzn", "/x?sign=aB3%2BdE5%2FfG7%3D", "/x?admin_key=letmein", "/x?signing_key=letmein"),
    ],
)
def test_what_looks_like_a_credential_is_secret(rest):
    assert list(tool(url=URL + rest).secrets.values()) == [rest.replace("=", "/").rpartition("/")[2]]


def test_a_guess_can_be_overruled_either_way(api, call):
    overruled = {"url.path.2": True, "url.query.token": False, "headers.X-Tenant": True}
    settings = {"headers": {"X-Tenant": "north-wind"}, "secrets": overruled, "auth": api_key("header", "K", "k")}
    saved = tool(url=f"{URL}/databases/{UUID}?token=page-two", **settings)
    assert (saved.definition.url, saved.definition.headers) == (
        f"{URL}/databases/{MASK}?token=page-two",
        {"X-Tenant": MASK},
    )
    assert tool(saved, **saved.definition.to_json()).secrets == saved.secrets
    api.will([UUID, "page-two", "north-wind"])
    assert call(url=f"{api.url}/databases/{UUID}?token=page-two", **settings).result == [MASK, "page-two", MASK]


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        ("url.query.tokn", 'Did you mean "url.query.token"'),
        ("auth.key", "Unknown key"),
        ("url.query.token", "Enter the value again"),
        ("url.query.copy", "repeats a secret"),
    ],
)
def test_a_choice_that_would_show_a_secret_or_do_nothing_is_refused(field, cause):
    stored = tool(url=f"{URL}/x?token=abc")
    edit = {"url": f"{URL}/x?token={MASK}&copy={MARK}", "secrets": {field: False}} | PLACES["auth.key"]
    refusal = refused(tool, stored, **edit)
    assert (fault(refusal), cause in refusal.message) == (("invalid_config", f"secrets.{field}"), True)


def test_a_stored_secret_stays_one_until_it_is_entered_again():
    config = {"name": "t", "method": "GET", "url": f"{URL}/databases/{MASK}?key={MASK}"}
    stored = Tool(Definition.read(config), {f"{URL} url.path.2": UUID, f"{URL} url.query.key": "shoes"})
    assert tool(stored, **config).secrets == stored.secrets
    assert list(tool(stored, url=f"{URL}/databases/{UUID}?key={MASK}").secrets.values()) == ["shoes"]


@pytest.mark.parametrize(
    "before",
    [
        {"url": f"{URL}/hooks/rooms/{UUID}"},
        {"url": f"{URL}/rooms/v3/{UUID}"},
        {"url": f"{URL}/rooms/{UUID}", "secrets": {"url.path.2": True}},
    ],
)
def test_an_edit_cannot_turn_a_token_into_an_id_that_replies_show(before):
    edit = {"url": f"{URL}/rooms/{MASK}", "auth": api_key("header", "K", "k")}
    assert fault(refused(tool, tool(**before), **edit)) == ("invalid_auth", "url.path.2")


def test_one_of_two_chosen_segments_can_be_entered_again():
    chosen = {"secrets": {"url.path.2": True, "url.path.3": True}}
    stored = tool(url=f"{URL}/door/north/open-sesame", **chosen)
    assert list(tool(stored, url=f"{URL}/door/south/{MASK}", **chosen).secrets.values()) == ["south", "open-sesame"]


FIRST, SECOND = f"{MARK}First9x7", f"{MARK}Second4k2"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("/keys/1/tokens/2", "/tokens/*", "/tokens/2"),
        ("/keys/1/tokens/2", "/tokens/*/keys/*", "/tokens/2/keys/1"),
        ("/keys/1/tokens/2", "/api/keys/*/tokens/*/more", "/api/keys/1/tokens/2/more"),
        ("/v6/1/latest", "/v7/*/history", "/v7/1/history"),
        ("/hook/1/2", "/hook/*/*/more", "/hook/1/2/more"),
        ("/hook/1/2", "/hook/2/*", "/hook/2/2"),
        ("/x?token=1&token=2", "/y?token=*&token=*", "/y?token=1&token=2"),
        ("/keys/1", "/tokens/*", None),
        ("/keys/1", "/keys/*/tokens/*", None),
        ("/hook/1/2", "/hook/*", None),
        ("/hook/1/2", "/hook/*/send", None),
        ("/keys/1/keys/2", "/keys/*", None),
        ("/x?token=1&token=2", "/x?token=*", None),
    ],
)
def test_a_mask_never_takes_another_value(before, after, expected):
    def url(text):
        return URL + text.translate({ord("1"): FIRST, ord("2"): SECOND, ord("*"): MASK})

    stored = tool(url=url(before))
    if expected is None:
        assert refused(tool, stored, url=url(after)).code == "invalid_auth"
    else:
        assert tool(stored, url=url(after)).secrets == tool(url=url(expected)).secrets


def test_a_mask_never_takes_the_secret_of_another_alternative():
    def body(*values):
        return {"anyOf": [members(api_key={"const": value}) for value in values]}

    stored = tool(request_body=body(FIRST, SECOND))
    assert tool(stored, request_body=body(MASK, MASK)).secrets == stored.secrets
    assert refused(tool, stored, request_body=body(MASK)).code == "invalid_auth"


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        ({}, {"headers": {"host": "other.test"}}, False),
        ({}, {"headers": {"X-Forwarded-Host": "other.test"}}, False),
        ({}, {"headers": {"X_Forwarded_Host": "other.test"}}, False),
        ({}, {"request_params": members({"X-Forwarded-Host": {"type": "string", "in": "header"}})}, False),
        ({}, {"request_params": members(host={"type": "string"}, forwarded={"type": "boolean"})}, True),
        ({}, {"auth": api_key("header", "Host", "other.test")}, False),
        ({"headers": {"Host": "inner.test"}}, {"headers": {"Host": "other.test"}}, False),
        ({"headers": {"Host": "inner.test"}}, {}, False),
        ({"headers": {"Host": "inner.test"}}, {"headers": {"HOST": "Inner.test", "Accept": "*/*"}}, True),
    ],
)
def test_the_host_header_is_part_of_where_a_secret_goes(before, after, kept):
    stored, edit = tool(url=f"{URL}/x?token={MARK}", **before), {"url": f"{URL}/x?token={MASK}", **after}
    if kept:
        assert tool(stored, **edit).secrets == stored.secrets
    else:
        assert fault(refused(tool, stored, **edit)) == ("invalid_auth", "url.query.token")
