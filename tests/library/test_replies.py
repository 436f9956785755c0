import base64
import gzip
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library.helpers import api_key
from tests.support.servers import Reply
from toolcrib.executor import try_out
from toolcrib.http.response import MAX_REPLY_BYTES
from toolcrib.results.cutting import MAX_RESULT_CHARACTERS, fit

KEY = "k3y/with+odd &<chars>=天"


def typed(body, content_type):
    return Reply(body, headers={"Content-Type": content_type})


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        (Reply(status=204), None),
        (Reply([1], 201), [1]),
        (Reply(10**30), 10**30),
        (typed(b'{"a": 1}', "text/html"), {"a": 1}),
        (typed(b'{"a": 1}', "image/png"), {"a": 1}),
        (typed(b'{"a": ', "application/json"), '{"a": '),
        (Reply(b"NaN"), "NaN"),
        (Reply("晴 15°C".encode()), "晴 15°C"),
        (typed('["天气"]'.encode("gbk"), 'application/json; charset="GB2312"'), ["天气"]),
        (typed('["天气"]'.encode("utf-16"), "application/json; charset=utf-8"), ["天气"]),
        (typed(b"\x93hi\x94", "text/plain; charset=iso-8859-1"), "“hi”"),
        (typed("é".encode(), "text/plain; charset=nonsense"), "é"),
        (typed(b"plain", "application/octet-stream"), "plain"),
        (typed(b"\x89PNG\r\n\x1a\n\x00", "image/png"), {"content_type": "image/png", "size": 9}),
        (Reply(gzip.compress(b"[1]"), headers={"Content-Encoding": "gzip"}), [1]),
    ],
)
def test_what_a_reply_becomes(api, call, reply, result):
    api.will(reply)
    outcome = call()
    assert (outcome.error, outcome.result) == (None, result)


@pytest.mark.parametrize(
    ("mapping", "reply", "result"),
    [
        ({"data_field": "data.items.0"}, {"data": {"items": [False]}}, False),
        ({"data_field": "$.data.items[-1].user-name"}, {"data": {"items": [{}, {"user-name": 0}]}}, 0),
        ({"data_field": "[1]"}, [1, 2], 2),
        ({"data_field": "结果.0"}, {"结果": {"0": None}}, None),
        ({"data_field": "@odata.count"}, {"@odata.count": 3}, 3),
        ({"data_field": '$["a.b"].c'}, {"a.b": {"c": 1}}, 1),
        ({"data_field": "d", "select": "[].n"}, {"d": [{"n": 1}, {"n": 2}]}, [1, 2]),
        ({"data_field": "d"}, Reply(status=204), None),
        ({"success_field": "code", "success_value": 0, "data_field": "d"}, {"code": "0", "d": 1}, 1),
        ({"success_field": "code", "success_value": "200", "data_field": "d"}, {"code": 200, "d": 1}, 1),
        ({"success_field": "ok", "data_field": "d"}, {"ok": True, "d": 1}, 1),
    ],
)
def test_mapping(api, call, mapping, reply, result):
    api.will(reply)
    outcome = call(response_mapping=mapping)
    assert (outcome.error, outcome.text) == (None, json.dumps(result, separators=(",", ":")))


@pytest.mark.parametrize(
    ("mapping", "reply", "code", "words"),
    [
        ({"success_field": "code", "success_value": 0}, {"code": False}, "api_error", '{"code":false}'),
        ({"success_field": "ok", "error_field": "e.m"}, {"ok": False, "e": {"m": "没有"}}, "api_error", "error: 没有"),
        ({"success_field": "ok", "error_field": "e"}, {"e": "denied"}, "api_error", "denied"),
        ({"success_field": "code"}, {"code": 0}, "mapping", "success_value"),
        ({"success_field": "code"}, {"status": 0}, "mapping", "status"),
        ({"data_field": "a.b"}, {"a": {"x": 1, "y": 2}}, "mapping", "x, y"),
        ({"data_field": "a.5"}, {"a": [1]}, "mapping", "length 1"),
        ({"data_field": "a"}, Reply(b"<html>Log in</html>"), "mapping", "Log in"),
        ({"select": "to_number(a)"}, {"a": "NaN"}, "mapping", "select"),
        ({"select": "[&a]"}, {}, "mapping", "select"),
        ({"data_field": "a"}, Reply(b"null"), "mapping", "null"),
        ({"select": "sum(@)"}, ["a"], "mapping", "select"),
        ({"error_field": "message"}, Reply({"message": "no such city"}, 404), "http_status", "404: no such city"),
        ({"error_field": "message"}, Reply(b"Bad Gateway", 502), "http_status", "502: Bad Gateway"),
    ],
)
def test_a_failure_says_what_the_api_said(api, call, mapping, reply, code, words):
    api.will(reply)
    error = call(response_mapping=mapping).error
    assert error.code == code
    assert words in error.message


@pytest.mark.parametrize(
    "echo",
    [
        KEY,
        quote(KEY),
        quote(KEY, safe="").replace("%2F", "%2f"),
        quote_plus(KEY),
        quote(quote(KEY, safe="")),
        html.escape(KEY),
        json.dumps(KEY)[1:-1].replace("/", "\\/"),
        base64.b64encode(KEY.encode()).decode(),
        KEY.encode().hex(),
    ],
)
@pytest.mark.parametrize("status", [200, 400])
def test_an_echoed_secret_is_masked(api, call, echo, status):
    api.will(Reply({echo: [f"({echo})"]}, status), Reply(f"({echo})".encode(), status))
    tool = {"auth": api_key("query", "k", KEY)}
    assert [json.loads(call(using=try_out, **tool).reply) for _ in range(2)] == [
        {"********": ["(********)"]},
        "(********)",
    ]


def test_an_echoed_basic_header_and_a_numeric_key_are_masked(api, call):
    api.will(lambda seen: {"header": seen.headers["Authorization"], "id": 12345678, "short": "pw"})
    outcome = call(url=api.url + "?appid=12345678", auth={"type": "basic", "username": "someone", "password": "pw"})
    assert outcome.result == {"header": "Basic ********", "id": "********", "short": "pw"}


def test_only_the_secret_parts_of_a_credential_are_masked_in_a_reply(api, call):
    resource, token = "0b1f6c2e-1111-4222-8333-9d5e7a4c3b2a", "Zq7xK2mV9pLw4Rt8"
    api.will([resource, "Shanghai", "sid-12345678", token])
    headers = {"Cookie": "city=Shanghai; sid=sid-12345678", "Authorization": f'Token token="{token}"'}
    assert call(url=f"{api.url}/pages/{resource}", headers=headers).result == [resource, "Shanghai", *["********"] * 2]


def test_a_reply_over_the_limit_is_refused_however_it_is_packed(api, call):
    large = b"0" * (MAX_REPLY_BYTES + 1)
    api.will(Reply(large), Reply(gzip.compress(large * 5), headers={"Content-Encoding": "gzip"}))
    assert [call().error.code, call().error.code] == ["too_large", "too_large"]


def test_a_long_result_keeps_whole_records_and_what_stands_beside_them(api, call):
    items = [{"id": n, "text": "x" * 50} for n in range(10_000)]
    api.will({"items": items, "next": "cursor"})
    outcome = call(using=try_out)
    kept = outcome.result["result"]
    assert (outcome.result["truncated"], kept["next"], json.loads(outcome.reply)["items"]) == (True, "cursor", items)
    assert len(kept["items"]) > 1000
    assert kept["items"] == items[: len(kept["items"])]


_long = st.sampled_from(["a" * 60_000, '"\n' * 70_000, "天" * 150_000, 1, None, list(range(30_000)), ""])
_keys = st.sampled_from(["a", "b", "c", "k" * 120_000])


@given(st.recursive(_long, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner), max_leaves=5))
def test_any_result_is_cut_to_a_valid_marked_value(value):
    result, text = fit(value)
    assert len(text) <= MAX_RESULT_CHARACTERS
    assert result == value or "truncated" in text
    assert isinstance(result, str) or json.loads(text) == result
