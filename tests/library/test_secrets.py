import pytest

from tests.library.helpers import URL, api_key, fault, members, refused, tool
from toolcrib.secrets.detect import is_credential
from toolcrib.secrets.masking import display_url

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
    assert tool(saved.secrets, **config | {"description": "edited"}).secrets == saved.secrets
    for elsewhere in ("https://other.test", "http://api.test", "https://api.test:8443"):
        moved = config | {"url": config["url"].replace(URL, elsewhere)}
        assert fault(refused(tool, saved.secrets, **moved)) == ("invalid_auth", field)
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
    stored = tool(**PLACES["auth.key"]).secrets
    edit = {"auth": auth, "url": "https://API.test:443/v2"}
    if kept:
        assert tool(stored, **edit).secrets == stored
    else:
        assert fault(refused(tool, stored, **edit)) == ("invalid_auth", "auth.key")


def test_a_secret_is_not_kept_where_it_would_be_shown():
    stored = tool(**PLACES["auth.username"]).secrets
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
