import base64
import gzip
import html
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library.helpers import api_key
from tests.support.servers import Reply, redirect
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


@pytest.mark.parametrize(("wrap", "place"), [(lambda items: items, ""), (lambda items: {"a": {"b": items}}, " of a.b")])
def test_a_cut_list_says_how_many_items_are_missing(wrap, place):
    result, _ = fit(wrap([{"text": "x" * 2400}] * 50))
    assert result["result"] == wrap([{"text": "x" * 2400}] * 40)
    assert f"only the first 40 of the 50 items{place}. Asking the API for the next page would skip" in result["note"]


def test_cut_text_says_how_much_is_missing():
    kept, _, note = fit("x" * 150_000)[1].partition("…\n")
    assert f"the first {len(kept)} of the 150000 characters. Asking the API for the next page would skip" in note


def test_a_model_gets_the_usual_headers_and_the_named_ones(api, call):
    usual = {"x-total-count": "70", "X-Next-Cursor": "c2", "X-WP-TotalPages": "3"}
    others = {f"X-Other-{number}": "1" for number in range(500)} | {"Set-Cookie": "a=b"}
    api.will(Reply([], headers=others | usual | {"Link": f"</x?k={quote(KEY)}>", "link": "</y>", "X-Id": "e"}))
    outcome = call(auth=api_key("query", "k", KEY), response_mapping={"headers": ["x-id", "Absent"]})
    assert outcome.headers == usual | {"Link": "</x?k=********>, </y>", "X-Id": "e"}


def test_a_reply_to_head_gives_its_headers_whatever_size_they_announce(api, call):
    about = {"Content-Type": "video/mp4", "Content-Length": str(10**10), "Content-Encoding": "gzip", "X-Meta": "m"}
    api.will(redirect("/y", 303), Reply(headers=about | {"Set-Cookie": "a=b", "X-Auth-Token": "t"}))
    outcome = call(method="HEAD", response_mapping={"data_field": "a"})
    assert (outcome.error, outcome.result, outcome.headers, api.last.method) == (None, None, about, "HEAD")


@pytest.mark.parametrize(("status", "code"), [(401, "http_status"), (200, "api_error")])
def test_an_error_masks_a_short_key_as_a_whole_word(api, call, status, code):
    api.will(Reply({"ok": False, "why": "latest testing: test, k%3Dtest\ntest 密钥test无效"}, status))
    outcome = call(using=try_out, auth=api_key("header", "K", "test"), response_mapping={"success_field": "ok"})
    assert outcome.error.code == code
    for shown in (outcome.error.message, outcome.reply.decode()):
        assert "latest testing: ********, k%3D********\\n******** 密钥********无效" in shown


def test_an_error_that_is_cut_within_a_short_key_shows_none_of_it(api, call):
    api.will(Reply(b"x" * 493 + b" k9z2q7w is wrong", 401))
    assert call(auth=api_key("header", "K", "k9z2q7w")).error.message.endswith("x ********…")


@pytest.mark.parametrize(
    ("name", "key", "body", "text"),
    [
        ("Cookie", "sid=Ab3dEf9h; t=Zz9Yy8Xx7", '["Ab3dEf9h","Zz9Yy8Xx7"]', '["********","********"]'),
        ("K", "abc'defghij9", "<a>abc&apos;defghij9</a>", "<a>********</a>"),
        ("K", "12345678.123456789012", "[12345678.123456789012]", '["********"]'),
    ],
)
def test_a_key_is_masked_as_a_cookie_in_xml_and_as_a_number(api, call, name, key, body, text):
    api.will(Reply(body.encode()))
    assert call(auth=api_key("header", name, key)).text == text


def test_a_short_key_is_masked_in_headers_but_equal_data_is_kept(api, call):
    api.will(Reply({"id": 2}, headers={"Link": "</x?key=2&page=2&since=2021>", "X-Total-Pages": "2"}))
    outcome = call(auth=api_key("query", "key", "2"))
    assert outcome.headers == {"Link": "</x?key=********&page=2&since=2021>", "X-Total-Pages": "2"}
    assert outcome.result == {"id": 2}


def test_a_token_endpoints_error_masks_a_short_secret(api, call):
    api.will(Reply({"error_description": "s3#x is wrong"}, 401))
    error = call(auth={"type": "oauth2", "token_url": api.url, "client_id": "me", "client_secret": "s3#x"}).error
    assert error.message.endswith("It answered 401: ******** is wrong")


@pytest.mark.parametrize(
    ("select", "text"),
    [
        ("[?n > `0.1`].n", "[99999999999999.99,0.1000000000000000000001,2]"),
        ("[?n == `99999999999999.99`].n", "[99999999999999.99]"),
        ("[?n == `99999999999999.98`].n", "[]"),
        ("sum([].n)", "100000000000002.1900000000000000000001"),
        ("sum(`[0.1, 0.2]`)", "0.3"),
        ("[sum(`[1, 2]`), sum(`[]`), avg(`[1, 2]`), avg(`[]`), ceil(`1e23`)]", f"[3,0,1.5,null,{10**23}]"),
        ("avg([[0].n, [0].n])", "99999999999999.99"),
        ("[min([].n), max([].n), floor([0].n)]", "[0.1,99999999999999.99,99999999999999]"),
        ("sort([].n)[:2]", "[0.1,0.1000000000000000000001]"),
        ("sort_by(@, &n)[:2].n", "[0.1,0.1000000000000000000001]"),
        ("abs(`-1.00000000000000000000000000000000001`)", "1.00000000000000000000000000000000001"),
        (
            "[type([0].n), to_string([0]), to_number([0].n)]",
            r'["number","{\"n\":99999999999999.99}",99999999999999.99]',
        ),
        ("[to_number('99999999999999.99'), to_number('7'), to_number('x')]", "[99999999999999.99,7,null]"),
    ],
)
def test_select_keeps_numbers_exact(api, call, select, text):
    api.will(Reply(b'[{"n": 99999999999999.99}, {"n": 0.1000000000000000000001}, {"n": 0.1}, {"n": 2}]'))
    assert call(response_mapping={"select": select}).text == text
