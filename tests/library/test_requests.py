import email
import time
import uuid

import pytest

from tests.library.helpers import BOOLEAN, INTEGER, STRING, api_key, array, fault, members, refused, tool
from tests.support.servers import Reply
from toolcrib.executor import try_out

LIST, OBJECT = ["a b", "c,d"], {"x": 1, "y": True}


@pytest.mark.parametrize(
    ("schema", "value", "query"),
    [
        ({}, "北京 &=+%41", "p=%E5%8C%97%E4%BA%AC%20%26%3D%2B%2541"),
        ({}, False, "p=false"),
        ({}, "", "p="),
        ({}, 0.00001, "p=0.00001"),
        ({}, 10**25, "p=" + str(10**25)),
        ({}, LIST, "p=a%20b&p=c%2Cd"),
        ({"explode": False}, LIST, "p=a%20b,c%2Cd"),
        ({"style": "pipeDelimited"}, [1, 2], "p=1%7C2"),
        ({"style": "spaceDelimited"}, [1, 2], "p=1%202"),
        ({}, OBJECT, "x=1&y=true"),
        ({"explode": False}, OBJECT, "p=x,1,y,true"),
        ({"style": "deepObject"}, {"a": {"b": [1]}}, "p%5Ba%5D%5Bb%5D%5B0%5D=1"),
    ],
)
def test_query_styles_follow_the_urls_own_query_unchanged(api, call, schema, value, query):
    call({"p": value}, url=api.url + "/x?own=%2f+a&flag", request_params=members(p=schema))
    assert api.last.target == f"/x?own=%2f+a&flag&{query}"


@pytest.mark.parametrize(
    ("schema", "value", "segment"),
    [
        ({}, "a/b?c#d%2e", "a%2Fb%3Fc%23d%252e"),
        ({}, "{other}", "%7Bother%7D"),
        ({}, LIST, "a%20b,c%2Cd"),
        ({"explode": True}, OBJECT, "x=1,y=true"),
        ({"style": "label"}, [1, 2], ".1,2"),
        ({"style": "matrix", "explode": True}, [1, 2], ";p=1;p=2"),
    ],
)
def test_a_path_value_is_one_segment(api, call, schema, value, segment):
    call({"p": value, "other": "o"}, url=api.url + "/文件/{p}/{other}", request_params=members(p=schema, other=STRING))
    assert api.last.target == f"/%E6%96%87%E4%BB%B6/{segment}/o"


@pytest.mark.parametrize("value", ["", ".", "..", [], None])
def test_a_path_value_cannot_leave_its_place(api, call, value):
    refusal = refused(call, {"p": value}, url=api.url + "/a/{p}/b", request_params=members(p={}))
    assert (fault(refusal), api.seen) == (("invalid_arguments", "p"), [])


SPANNING = {"type": "string", "allowReserved": True}
OPTIONAL = {"type": "string", "allowEmptyValue": True}


@pytest.mark.parametrize(
    ("schema", "arguments", "target"),
    [
        (SPANNING, {"p": "a b/.c/%2e%2e/d?e#f\\"}, "/a/a%20b/.c/%252e%252e/d%3Fe%23f%5C"),
        (SPANNING, {"p": "folder/"}, "/a/folder/"),
        (OPTIONAL, {"p": ""}, "/a/"),
        (OPTIONAL, {}, "/a/"),
        (OPTIONAL, {"p": "b/c"}, "/a/b%2Fc"),
    ],
)
def test_a_path_value_spans_segments_or_is_empty_where_the_schema_says_so(api, call, schema, arguments, target):
    call(arguments, url=api.url + "/a/{p}", request_params=members(p=schema))
    assert api.last.target == target


@pytest.mark.parametrize(
    ("path", "schema", "arguments"),
    [
        *[("/a/{p}", SPANNING, {"p": value}) for value in ("", "/", "..", "b/../c", "./b", "b/..")],
        ("/a/{p}.", SPANNING, {"p": "b/."}),
        ("/a/.{p}", OPTIONAL, {"p": ""}),
        ("/a/{p}", OPTIONAL | {"required": True}, {}),
    ],
)
def test_a_loosened_path_value_still_cannot_leave_its_place(api, call, path, schema, arguments):
    refusal = refused(call, arguments, url=api.url + path, request_params=members(p=schema))
    assert (fault(refusal), api.seen) == (("invalid_arguments", "p"), [])


TEN = {"type": "integer", "default": 10}


@pytest.mark.parametrize(
    ("own", "params", "arguments", "query"),
    [
        ("n=1&a=%2f&n=2", members(n=INTEGER), {"n": 3}, "a=%2f&n=3"),
        ("n=1&n=2", members(n=INTEGER), {"n": None}, "n=1&n=2"),
        ("n=1", members(n=TEN), {}, "n=1"),
        ("n=1", members(n=TEN), {"n": 10}, "n=10"),
        ("n=1", members(n={"const": 2}), {}, "n=2"),
        ("N=1", members(n=INTEGER), {"n": 2}, "N=1&n=2"),
        ("n%5B%5D=1", members({"n[]": array(INTEGER)}), {"n": [2, 3]}, "n%5B%5D=2&n%5B%5D=3"),
        ("n=1&a", members(n=array(INTEGER)), {"n": []}, "a"),
        ("n=1", members(f=members(n=TEN)), {"f": '{"n": 2}'}, "n=2"),
        ("n=1", members(f=members(n=TEN)), {"f": {"a": 2}}, "n=1&a=2"),
        ("f[a]=1&f[b]=1", members(f={"style": "deepObject"}), {"f": {"a": 2}}, "f[b]=1&f%5Ba%5D=2"),
        ("a", members(n=TEN, f={}), {"f": {"n": 2}}, "a&n=2"),
        ("a", members(n=INTEGER, f=members(n=TEN)), {"f": {}, "n": 2}, "a&n=2"),
    ],
)
def test_a_query_key_has_one_source(api, call, own, params, arguments, query):
    call(arguments, url=f"{api.url}/x?{own}", request_params=params)
    assert api.last.target == f"/x?{query}"


@pytest.mark.parametrize(
    ("params", "arguments", "field"),
    [
        ({"additionalProperties": True}, {"action": "delete"}, "action"),
        (members(f={}), {"f": {"action": "delete"}}, "f"),
        (members(n=INTEGER, f={}), {"n": 1, "f": {"n": 2}}, "f"),
        (members(n={"const": 1}, f=members(n=INTEGER)), {"f": {"n": 2}}, "f"),
    ],
)
def test_a_second_value_for_a_query_key_is_refused(api, call, params, arguments, field):
    refusal = refused(call, arguments, url=api.url + "/x?action=list", request_params=params)
    assert (fault(refusal), api.seen) == (("invalid_arguments", field), [])


def test_models_are_shown_no_default_that_the_url_overrules_and_no_transport_keyword():
    params = members(n=TEN, p=SPANNING | OPTIONAL, c={"type": "string", "in": "cookie"})
    body = members(b={"type": "string", "xml": {"attribute": True}}) | {"xml": {"name": "a"}}
    schema = tool(url="https://api.test/{p}?n=1", request_params=params, request_body=body).signature.input_schema
    assert schema["properties"] == {"n": INTEGER, "p": STRING, "c": STRING, "b": STRING}


COOKIE = {"in": "cookie"}


@pytest.mark.parametrize(
    ("schema", "value", "header"),
    [
        ({}, "a/b+c==", "c=a/b+c=="),
        ({}, "a; sid=1\r\n天%", "c=a%3B%20sid=1%0D%0A%E5%A4%A9%25"),
        ({}, [1, 2], "c=1; c=2"),
        ({"explode": False}, [1, 2], "c=1,2"),
        ({"style": "cookie"}, '"a%20b"', 'c="a%20b"'),
        ({}, None, None),
    ],
)
def test_a_cookie_argument_stays_one_cookie(api, call, schema, value, header):
    call({"c": value}, request_params=members(c=COOKIE | schema))
    assert (api.last.target, api.last.headers["Cookie"]) == ("/x", header)


def test_an_unescaped_cookie_cannot_hold_another(call):
    refusal = refused(call, {"c": "a; sid=1"}, request_params=members(c=COOKIE | {"style": "cookie"}))
    assert fault(refusal) == ("invalid_arguments", "c")


@pytest.mark.parametrize(
    "credential",
    [
        {"headers": {"cookie": "session=s3cret-0123"}},
        {"auth": api_key("header", "Cookie", "session=s3cret-0123")},
        {
            "request_params": members(session={"const": "s3cret-0123"} | COOKIE),
            "secrets": {"request_params.properties.session.const": True},
        },
    ],
)
def test_cookies_join_a_credential_and_cannot_override_it(api, call, credential):
    own = credential.get("request_params", members(session=COOKIE | {"default": "guest"}))["properties"]
    tool = credential | {"request_params": members(own, region=COOKIE, more=COOKIE)}
    shown = call({"region": "north"}, using=try_out, **tool).request
    assert api.last.headers.get_all("Cookie") == ["session=s3cret-0123; region=north"]
    assert "s3cret" not in str(shown)
    assert "guest" not in str(shown)
    for arguments in ({"session": "mine"}, {"more": {"SESSION": "mine"}}):
        assert refused(call, arguments, **tool).code == "invalid_arguments"


def test_a_cookie_argument_replaces_one_that_is_not_secret(api, call):
    own = {"headers": {"Cookie": "region=south; lang=fi"}, "secrets": {"headers.Cookie": False}}
    call({"region": "north"}, request_params=members(region=COOKIE), **own)
    assert api.last.headers["Cookie"] == "lang=fi; region=north"


def test_a_header_argument_stays_text_and_on_one_line(api, call):
    tool = {"request_params": members({"X-Shop": {"type": "string", "in": "header"}}), "headers": {"x-shop": "usual"}}
    call({"X-Shop": "{{uuid}}"}, **tool)
    assert api.last.headers.get_all("X-Shop") == ["{{uuid}}"]
    assert fault(refused(call, {"X-Shop": "a\r\nX-Evil: 1"}, **tool)) == ("invalid_arguments", "X-Shop")


def test_generated_header_values_are_new_for_each_call_and_kept_for_its_attempts(api, call):
    api.will(Reply(status=500), 1, Reply(status=500), 1)
    call(times=2, headers={"X-Id": "{{uuid}}", "X-At": "t={{timestamp}}"}, retry={"delay_seconds": 0})
    first, first_again, second, second_again = (uuid.UUID(seen.headers["X-Id"]) for seen in api.seen)
    assert first == first_again != second == second_again
    assert int(api.last.headers["X-At"][2:]) == pytest.approx(time.time(), abs=60)


def test_each_kind_of_credential_reaches_its_place(api, call):
    call(auth=api_key("query", "k", "a+b/c"), url=api.url + "/x?k=stale")
    assert api.last.query == [("k", "a+b/c")]
    call(auth=api_key("path", "token", "12:a/b"), url=api.url + "/bot{token}/send")
    assert api.last.path == "/bot12:a%2Fb/send"
    call({"q": "a"}, auth=api_key("body", "k", "v"), method="POST", request_body=members(q=STRING))
    assert api.last.json == {"q": "a", "k": "v"}
    call(auth={"type": "bearer", "key": "t"}, headers={"authorization": "old"})
    assert api.last.headers.get_all("Authorization") == ["Bearer t"]
    call(auth={"type": "basic", "username": "用户", "password": ""})
    assert api.last.headers["Authorization"] == "Basic 55So5oi3Og=="
    call(url=api.url.replace("//", "//u:p%40ss@"))
    assert api.last.headers["Authorization"] == "Basic dTpwQHNz"
    call(request_params=members(appid={"type": "string", "default": "0123456789abcdef"}))
    assert api.last.query == [("appid", "0123456789abcdef")]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ({"auth": api_key("query", "key", "k"), "request_params": members(key=STRING)}, {"key": "mine"}),
        ({"auth": api_key("query", "key", "k"), "request_params": members(f={})}, {"f": {"KEY": "mine"}}),
        ({"auth": api_key("query", "key", "k"), "request_params": {"additionalProperties": True}}, {"key[]": "mine"}),
        (
            {"auth": api_key("query", "a[k]", "k"), "request_params": members(a={"style": "deepObject"})},
            {"a": {"k": 1}},
        ),
        ({"auth": api_key("body", "key", "k"), "request_body": {"type": "object"}}, {"body": {"key": "mine"}}),
        ({"headers": {"X-Token": "k"}, "request_params": members({"x-token": {"in": "header"}})}, {"x-token": "mine"}),
    ],
)
def test_an_argument_cannot_override_a_credential(api, call, tool, arguments):
    assert (refused(call, arguments, **tool).code, api.seen) == ("invalid_arguments", [])


def test_the_content_type_selects_the_encoding(api, call):
    arguments = {"a": "x=1&天", "b": True, "c": [1, 2]}

    def post(content_type):
        body = members(a=STRING, b=BOOLEAN, c=array(INTEGER))
        call(arguments, method="POST", headers={"content-type": content_type}, request_body=body)
        return api.last

    assert post("application/vnd.api+json").json == arguments
    assert post("Application/X-WWW-Form-Urlencoded; charset=UTF-8").body == b"a=x%3D1%26%E5%A4%A9&b=true&c=1&c=2"
    assert post("application/x-www-form-urlencoded; charset=GBK").body == b"a=x%3D1%26%CC%EC&b=true&c=1&c=2"
    sent = post("multipart/form-data; boundary=stale")
    form = email.message_from_bytes(f"Content-Type: {sent.headers['Content-Type']}\r\n\r\n".encode() + sent.body)
    fields = [
        (part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True))
        for part in form.get_payload()
    ]
    assert fields == [("a", "x=1&天".encode()), ("b", b"true"), ("c", b"1"), ("c", b"2")]
    call({"body": "<a/>"}, method="POST", headers={"Content-Type": "text/xml"}, request_body=STRING)
    assert api.last.body == b"<a/>"


def test_a_secret_deep_in_a_schema_is_sent_only_in_its_own_place(api, call):
    body = members(login=members(api_key={"const": "short"}, note=STRING))
    request = call({"login": {"note": "********"}}, using=try_out, method="POST", request_body=body).request
    assert api.last.json == {"login": {"note": "********", "api_key": "short"}}
    assert b"short" not in request.body


def test_a_body_is_sent_only_where_one_is_declared(api, call):
    call(method="POST", headers={"Content-Length": "99"})
    assert (api.last.body, api.last.headers["Content-Type"]) == (b"", None)
    call(method="POST", request_body=members(a=STRING))
    assert (api.last.body, api.last.headers["Content-Type"]) == (b"{}", "application/json")
    for method in ("GET", "HEAD", "DELETE"):
        call(method=method, request_body=members(a=STRING), headers={"Content-Type": "multipart/form-data"})
        assert (api.last.method, api.last.body, api.last.headers["Content-Type"]) == (method, b"", None)
    call(headers={"Content-Type": "application/json"})
    assert api.last.headers["Content-Type"] == "application/json"


def test_no_cookie_outlives_a_call(api, call):
    api.will(Reply(headers={"Set-Cookie": "session=1"}))
    call(times=2, url=f"http://localhost:{api.port}/x")
    assert [seen.headers["Cookie"] for seen in api.seen] == [None, None]


def test_a_test_shows_the_request_with_even_short_secrets_masked(api, call):
    auth = {"type": "basic", "username": "u", "password": "pw"}
    request = call(using=try_out, url=api.url + "/x?token=t&v=1", auth=auth, headers={"X-Id": "{{uuid}}"}).request
    assert str(request.url) == api.url + "/x?token=********&v=1"
    assert request.headers == {"X-Id": api.last.headers["X-Id"], "Authorization": "Basic ********"}


def test_a_test_without_its_arguments_sends_only_a_complete_get(api, call):
    required = members(id={"type": "string", "required": True}, n={"type": "integer", "default": 1})
    assert call(using=try_out, request_params=required).status_code == 200
    assert api.last.target == "/x?n=1"
    for unsafe in [{"method": "DELETE"}, {"url": api.url + "/{id}"}]:
        outcome = call(using=try_out, request_params=required, **unsafe)
        assert (outcome.connected, outcome.status_code, outcome.error, len(api.seen)) == (True, None, None, 1)
