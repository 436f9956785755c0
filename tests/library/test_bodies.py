"""Bodies other than plain JSON: files, multipart parts, XML, NDJSON and merge patches."""

import base64
import email
import email.policy
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema_rs import is_valid

from tests.library.helpers import INTEGER, STRING, api_key, array, fault, members, refused, tool
from toolcrib import jsontext
from toolcrib.errors import Refusal
from toolcrib.executor import try_out
from toolcrib.request.template import GeneratedValues
from toolcrib.schema.files import MAX_FILE_BYTES

FILE = {"type": "string", "format": "binary"}
TO_FILE = {"$ref": "#/$defs/F"}
BYTES = bytes(range(256))
BASE64 = base64.b64encode(BYTES).decode()
MULTIPART, XML, MERGE_PATCH = "multipart/form-data", "application/xml", "application/merge-patch+json"
OCTETS = "application/octet-stream"


@pytest.fixture
def post(api, call):
    def send(content_type, schema, arguments, **more):
        headers = {"Content-Type": content_type}
        send.outcome = call(arguments, method="POST", headers=headers, request_body=schema, **more)
        return api.last

    return send


def parts(seen):
    head = f"Content-Type: {seen.headers['Content-Type']}\r\n\r\n".encode()
    return [
        (
            part.get_param("name", header="Content-Disposition"),
            part.get_filename(),
            part["Content-Type"] and part.get_content_type(),
            part.get_payload(decode=True),
        )
        for part in email.message_from_bytes(head + seen.body, policy=email.policy.HTTP).iter_parts()
    ]


@pytest.mark.parametrize(
    ("schema", "value", "part"),
    [
        (FILE, BASE64, ("f", OCTETS, BYTES)),
        (FILE, base64.encodebytes(BYTES).decode(), ("f", OCTETS, BYTES)),
        (FILE, {"filename": "图.png", "content": BASE64, "text": None}, ("图.png", "image/png", BYTES)),
        (FILE, '{"filename": "a.tar.gz", "text": ""}', ("a.tar.gz", OCTETS, b"")),
        (FILE, {"filename": 'a"; name="b', "text": "天\r\n"}, ("a%22; name=%22b", OCTETS, "天\r\n".encode())),
        (FILE, {"text": "天", "content_type": "text/csv; charset=GBK"}, ("f", "text/csv", b"\xcc\xec")),
        (FILE | {"contentMediaType": "image/gif"}, {"filename": "a.png", "text": "x"}, ("a.png", "image/gif", b"x")),
        (FILE | {"contentMediaType": "image/*"}, {"filename": "a.png", "text": "x"}, ("a.png", "image/png", b"x")),
        (FILE | {"contentMediaType": "image/gif"}, {"content_type": "a/b", "text": "x"}, ("f", "a/b", b"x")),
        (FILE | {"maxLength": 256}, BASE64, ("f", OCTETS, BYTES)),
        ({"anyOf": [FILE, {"type": "null"}]}, BASE64, ("f", OCTETS, BYTES)),
        ({"oneOf": [FILE, STRING]}, {"text": "x"}, ("f", OCTETS, b"x")),
        ({"oneOf": [FILE, STRING]}, "abcd", (None, None, b"abcd")),
        ({"oneOf": [STRING, TO_FILE]}, {"text": "x"}, ("f", OCTETS, b"x")),
        ({"oneOf": [STRING, TO_FILE]}, "abcd", (None, None, b"abcd")),
        ({"oneOf": [array(STRING), array(TO_FILE)]}, [{"text": "x"}], ("f", OCTETS, b"x")),
        ({"oneOf": [array(TO_FILE), array(STRING)]}, ["abcd"], (None, None, b"abcd")),
        (TO_FILE | {"maxLength": 4, "pattern": "^a"}, {"text": "abcd"}, ("f", OCTETS, b"abcd")),
        (FILE, {"content": "/tmp/abc"}, ("f", OCTETS, base64.b64decode("/tmp/abc"))),
        (FILE, "/9j/4AAQ", ("f", OCTETS, b"\xff\xd8\xff\xe0\x00\x10")),
        (FILE, {"text": "é", "content_type": "a/b; charset=x-user-defined"}, ("f", "a/b", "é".encode())),
        ({"oneOf": [FILE, array(FILE)]}, [{"text": "x"}], ("f", OCTETS, b"x")),
    ],
)
def test_a_file_becomes_a_file_part(post, schema, value, part):
    assert parts(post(MULTIPART, members(f=schema) | {"$defs": {"F": FILE}}, {"f": value})) == [("f", *part)]


def test_a_list_of_files_has_a_part_for_each(post):
    body = members(f=array({"$ref": "#/$defs/F"}, contentMediaType="a/b", explode=False)) | {"$defs": {"F": FILE}}
    sent = post(MULTIPART, body, {"f": [BASE64, {"filename": "b", "text": "x"}]})
    assert parts(sent) == [("f", "f", "a/b", BYTES), ("f", "b", "a/b", b"x")]


def test_a_file_within_a_deep_object_is_a_file_part(post):
    body = members(user=members(name=STRING, photo=FILE) | {"style": "deepObject"})
    sent = post(MULTIPART, body, {"user": {"name": "Ann", "photo": {"filename": "a.png", "content": BASE64}}})
    assert parts(sent) == [("user[name]", None, None, b"Ann"), ("user[photo]", "a.png", "image/png", BYTES)]


def test_a_file_is_found_in_whichever_alternative_has_it(post):
    body = {"anyOf": [members(url=STRING), members(f=FILE)]}
    assert parts(post(MULTIPART, body, {"body": {"f": BASE64}})) == [("f", "f", OCTETS, BYTES)]


@pytest.mark.parametrize(
    ("value", "field"),
    [
        *[(text, "") for text in ("/etc/hosts", "https://files.test/a.png", "data:a/b;base64,aGk=", "aGk", "é", "{")],
        *[(value, "") for value in (5, [], {}, {"path": "a.png"}, {"content": "aGk=", "text": "hi"})],
        ({"content": "a b"}, ""),
        ({"text": "12345"}, ""),
        ({"text": 1}, ".text"),
        ({"text": "", "name": "a"}, ".name"),
        ({"text": "", "filename": "a\r\nX-Evil: 1"}, ".filename"),
        ({"text": "", "filename": "a\\"}, ".filename"),
        ({"text": "", "content_type": "a/b\r\nX-Evil: 1"}, ".content_type"),
    ],
)
def test_a_bad_file_is_refused_by_name(api, post, value, field):
    refusal = refused(post, MULTIPART, members(f=array(FILE | {"maxLength": 4})), {"f": ["", value]})
    assert (fault(refusal), api.seen) == (("invalid_arguments", f"f.1{field}"), [])


@pytest.mark.parametrize("path", ["/tmp/abc", "/Users/ann/cv001", "docs/report1"])
def test_a_path_that_happens_to_be_base64_is_refused(post, path):
    assert base64.b64decode(path, validate=True)
    assert "No path" in refused(post, MULTIPART, members(f=FILE), {"f": path}).message


def test_a_file_may_be_as_large_as_models_are_told(post):
    shown = tool(request_body=FILE | {"description": "A scan."}).signature.input_schema["properties"]["body"]
    assert shown["description"].startswith(f"A scan.\nA file of up to {MAX_FILE_BYTES} bytes")
    assert all(is_valid(shown, value) for value in (BASE64, {"filename": "a", "text": "b"}))
    assert len(post(None, FILE, {"body": {"text": "x" * MAX_FILE_BYTES}}).body) == MAX_FILE_BYTES
    assert "5,242,880" in refused(post, None, FILE, {"body": {"text": "x" * (MAX_FILE_BYTES + 1)}}).message


@pytest.mark.parametrize(
    ("declared", "more", "sent"),
    [
        ("application/json", {"content_type": "a/b"}, "application/json"),
        ("image/*", {"content_type": "image/png"}, "image/png"),
        (None, {"filename": "a.pdf"}, "application/pdf"),
        (None, {}, OCTETS),
    ],
)
def test_a_file_can_be_the_whole_body(post, declared, more, sent):
    seen = post(declared, FILE, {"body": {"content": BASE64, **more}})
    assert (seen.headers["Content-Type"], seen.body) == (sent, BYTES)


def test_where_only_text_can_go_a_file_is_its_base64(post):
    body, arguments = members(a=array(members(f=FILE))) | {"xml": {"name": "r"}}, {"a": [{"f": {"text": "hi"}}]}
    assert post(None, body, arguments).json == {"a": [{"f": "aGk="}]}
    assert post(XML, body, arguments).body.endswith(b"<r><a><f>aGk=</f></a></r>")
    assert post("application/x-www-form-urlencoded", members(f=FILE), {"f": {"text": "hi"}}).body == b"f=aGk%3D"


AS_JSON = {"contentMediaType": "application/json"}


@pytest.mark.parametrize(
    ("schema", "value", "content_type", "contents"),
    [
        (AS_JSON, {"a": 1}, "application/json", [b'{"a":1}']),
        (AS_JSON, [1, 2], "application/json", [b"[1,2]"]),
        (AS_JSON, "hi", "application/json", [b'"hi"']),
        (AS_JSON | STRING, '{"a": 1}', "application/json", [b'{"a": 1}']),
        (array(AS_JSON), [{}, {"a": 1}], "application/json", [b"{}", b'{"a":1}']),
        ({"contentMediaType": "text/html"}, ["<b>", "<i>"], "text/html", [b"<b>", b"<i>"]),
        ({"contentMediaType": XML}, {"a": 1}, XML, [b'<?xml version="1.0" encoding="utf-8"?>\n<p><a>1</a></p>']),
        ({"contentMediaType": "a/b\r\nX-Evil: 1"}, "hi", None, [b"hi"]),
    ],
)
def test_a_part_has_the_type_that_its_schema_names(post, schema, value, content_type, contents):
    sent = post(MULTIPART, members(p=schema), {"p": value})
    assert parts(sent) == [("p", None, content_type, content) for content in contents]


def xml(schema=None, /, **settings):
    return (schema or {}) | {"xml": settings}


NIL = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true"'


@pytest.mark.parametrize(
    ("schema", "value", "written"),
    [
        (
            members(a={}, b={}),
            {"c": 0.00001, "b": True, "a": "<&\r"},
            "<p><a>&lt;&amp;&#13;</a><b>true</b><c>0.00001</c></p>",
        ),
        (xml(name="名"), "", "<名 />"),
        ({}, None, f"<p {NIL} />"),
        (members(a=xml(attribute=True), t=xml(nodeType="text")), {"t": 5, "a": '"\n'}, '<p a="&quot;&#10;">5</p>'),
        (members(a=xml(nodeType="attribute")), {"a": None}, "<p />"),
        (members(a={}, t=xml(nodeType="cdata")), {"a": 1, "t": "]]>"}, "<p><a>1</a>]]&gt;</p>"),
        (array(xml(nodeType="text")), ["a", "", "<"], "a&lt;"),
        (xml(members(a={}), nodeType="none"), {"a": 1}, "<a>1</a>"),
        (xml(array({}), name="unused"), [1, 2], "<p>1</p><p>2</p>"),
        (array(xml(name="i")), [1, 2], "<i>1</i><i>2</i>"),
        (xml(array(xml(name="i")), wrapped=True), [1, 2], "<p><i>1</i><i>2</i></p>"),
        (xml(array({}), name="w", nodeType="element"), [1], "<w><w>1</w></w>"),
        (xml(array({}), wrapped=True), [], "<p />"),
        ({}, [[1, 2], [3]], "<p><p>1</p><p>2</p></p><p><p>3</p></p>"),
        (xml(members(a=xml(prefix="n")), prefix="n", namespace="u"), {"a": 1}, '<n:p xmlns:n="u"><n:a>1</n:a></n:p>'),
        (xml(members(a=xml(namespace="")), namespace="u"), {"a": 1}, '<p xmlns="u"><a xmlns="">1</a></p>'),
        (members(a=xml(attribute=True, namespace="u")), {"a": 1}, '<p xmlns:ns0="u" ns0:a="1" />'),
        (members({"xml:lang": xml(attribute=True)}), {"xml:lang": "fi"}, '<p xml:lang="fi" />'),
        (xml(members({"xmlns:n": xml({"const": "u"}, attribute=True)}), name="n:q"), {}, '<n:q xmlns:n="u" />'),
        ({"oneOf": [xml(INTEGER, name="n"), xml(members(a=xml(attribute=True)), name="o")]}, {"a": 1}, '<o a="1" />'),
    ],
)
def test_xml_follows_the_schema(post, schema, value, written):
    sent = post(XML, xml(members(p=schema), name="r"), {"p": value})
    assert sent.body.decode() == f'<?xml version="1.0" encoding="utf-8"?>\n<r>{written}</r>'


@pytest.mark.parametrize(
    ("schema", "value", "field"),
    [
        ({}, ["a", "b\x00"], "p.1"),
        ({}, {'a b="c"': 1}, 'p.a b="c"'),
        ({}, {"n:a": 1}, "p.n:a"),
        (xml(name="1st"), 1, "p"),
        (xml(attribute=True), {"a": 1}, "p"),
        (xml(nodeType="comment"), 1, "p"),
        (members(a=xml({"const": 1}, name="b")), {"b": 2}, "p.b"),
    ],
)
def test_what_xml_cannot_hold_is_refused_by_name(api, post, schema, value, field):
    refusal = refused(post, XML, xml(members(p=schema), name="r"), {"p": value})
    assert (fault(refusal), api.seen) == (("invalid_arguments", field), [])


@given(st.text(max_size=3), st.text())
def test_xml_gives_back_what_was_written_or_is_refused(name, text):
    made = tool(headers={"Content-Type": XML}, request_body=xml(members(a=xml(attribute=True), b={}), name="r"))
    try:
        request = made.template.build(made.signature.bind({"a": text, "b": {"n": text, name: 1}}), GeneratedValues())
    except Refusal:
        assert not (name.isascii() and name.isalpha() and text.isprintable())
        return
    # Python's parser knows only the names of an older edition of XML.
    if name.isascii() and name != "n":
        root = fromstring(request.body)
        assert (root.get("a"), root[0][0].text or "", root[0][1].tag) == (text, text, name)


def test_the_root_of_xml_needs_a_name_but_a_tool_without_one_still_loads(api, post):
    assert "root name" in refused(post, XML, members(a=STRING) | {"xml": "junk"}, {"a": "x"}).message
    named = {"$ref": "#/$defs/Order", "$defs": {"Order": members(a=STRING)}}
    sent = post("application/atom+xml; charset=GBK", named, {"a": "天"})
    assert sent.body == b'<?xml version="1.0" encoding="gbk"?>\n<Order><a>\xcc\xec</a></Order>'


def test_a_soap_envelope_has_its_fixed_members_in_order_and_its_secret_masked(post):
    login = members(password=xml({"const": "a<b"}, name="Word", attribute=True), user={"const": "ann"})
    track = xml(members(version={"const": 2}, parcel=STRING), namespace="urn:post")
    header, body = xml(login | {"default": {}}, prefix="s"), xml(members(Track=track), prefix="s")
    envelope = xml(members(Header=header, Body=body), name="Envelope", prefix="s", namespace="urn:soap")
    sent = post("text/xml", envelope, {"Body": {"Track": {"parcel": "P1"}}}, using=try_out).body.decode()
    assert sent.endswith(
        '<s:Envelope xmlns:s="urn:soap"><s:Header Word="a&lt;b"><user>ann</user></s:Header><s:Body>'
        '<Track xmlns="urn:post"><version>2</version><parcel>P1</parcel></Track></s:Body></s:Envelope>'
    )
    assert post.outcome.request.body.decode() == sent.replace("a&lt;b", "********")


@pytest.mark.parametrize("content_type", [XML, MULTIPART, MERGE_PATCH])
def test_secrets_in_a_body_are_sent_and_stay_masked(post, content_type):
    body = xml(members(password={"const": "one"}, f=FILE, meta=members(api_key={"const": "two"}) | AS_JSON), name="r")
    sent = post(content_type, body, {"f": "aGk=", "meta": {}}, auth=api_key("body", "k", "three"), using=try_out).body
    shown = post.outcome.request.body
    assert shown.count(b"********") == 3
    assert sent.replace(b"one", b"********").replace(b"two", b"********").replace(b"three", b"********") == shown


@pytest.mark.parametrize(
    ("content_type", "value", "sent"),
    [
        ("application/x-ndjson", '{"a": 1}\n{"b": 2}', b'{"a": 1}\n{"b": 2}\n'),
        ("application/jsonl", '{"a": 1}\n', b'{"a": 1}\n'),
        ("application/vnd.search+x-ndjson; compatible-with=8", [{"a": "x\ny"}, "b"], b'{"a":"x\\ny"}\n"b"\n'),
        ("application/x-jsonlines", {"a": 1}, b'{"a":1}\n'),
    ],
)
def test_ndjson_has_one_value_to_a_line(post, content_type, value, sent):
    assert post(content_type, {"type": ["string", "array", "object"]}, {"body": value}).body == sent


@pytest.mark.parametrize("content_type", [MERGE_PATCH, "application/strategic-merge-patch+json; charset=utf-8"])
def test_a_merge_patch_keeps_null_at_any_depth(post, content_type):
    place = members(city={"enum": ["a"]}, kind={"const": "home"}) | {"additionalProperties": INTEGER}
    defs = {"Place": place, "Size": {"type": "integer", "default": 3}}
    refer = {name: {"$ref": f"#/$defs/{name}"} for name in defs}
    body = members(name=STRING | {"required": True}, old=refer["Place"], new=refer["Place"], size=refer["Size"])
    more = {"request_body": body | {"$defs": defs}, "request_params": members(q=STRING | {"default": "x"})}
    arguments = {"name": None, "old": None, "new": {"city": None, "floor": None, "kind": None}}
    sent = post(content_type, more["request_body"], arguments | {"q": None}, request_params=more["request_params"])
    new = {"city": None, "floor": None, "kind": "home"}
    assert (sent.target, sent.json) == ("/x?q=x", {"name": None, "old": None, "new": new, "size": 3})
    assert post(content_type, more["request_body"], {"name": "a", "size": None}).json == {"name": "a", "size": None}
    assert is_valid(
        tool(headers={"Content-Type": content_type}, **more).signature.input_schema, arguments | {"new": {}}
    )


@pytest.mark.parametrize("header", [{"const": MERGE_PATCH}, {"default": MERGE_PATCH}, {"enum": [XML, MERGE_PATCH]}])
def test_a_merge_patch_keeps_null_if_an_argument_names_its_type(post, header):
    params = members({"Content-Type": header | {"in": "header"}})
    sent = post(None, members(a=STRING), {"a": None, "Content-Type": MERGE_PATCH}, request_params=params)
    assert sent.json == {"a": None}


@pytest.mark.parametrize("content_type", [XML, MULTIPART])
@pytest.mark.parametrize(
    "body",
    [
        members({"k" * 100_000: array(INTEGER)}),
        members(k=array(xml(INTEGER, namespace="u" * 100_000))),
        members(k=array(members({f"p{n}": {"default": 1} for n in range(1000)}))),
    ],
)
def test_arguments_that_a_schema_can_multiply_are_written_in_a_side_process(content_type, body):
    made = tool(headers={"Content-Type": content_type}, request_body=xml(body, name="r"))
    assert made.signature.argument_limit < jsontext.size({"k": [{}] * 20})


@pytest.mark.parametrize(
    ("path", "schema", "most"), [("/{a}" * 900, array(INTEGER), 20), ("/", array({}, style="deepObject"), 4000)]
)
def test_arguments_that_a_url_can_multiply_are_written_in_a_side_process(path, schema, most):
    assert tool(url="https://api.test" + path, request_params=members(a=schema)).signature.argument_limit < most
