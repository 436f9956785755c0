"""Replies that are not one whole piece of JSON: XML, streams of events, files, and bodies that break off."""

import asyncio
import base64
import gzip
import socket
import socketserver
import struct
import threading
import zlib
from contextlib import contextmanager, suppress

import brotli
import pytest

from tests.library.helpers import api_key
from tests.support.servers import Reply
from toolcrib import jsontext
from toolcrib.definition.response_mapping import ResponseMapping
from toolcrib.executor import try_out
from toolcrib.http.response import MAX_REPLY_BYTES
from toolcrib.results.result import MAX_REPLY_FILE_BYTES, map_reply
from toolcrib.standalone import StandaloneTool

KEY = "key-0123456789"
SSE, NDJSON = "text/event-stream", "application/x-ndjson"
ROWS = "".join(f"{n},{n * 7919 % 100_000}\n" for n in range(4000))
PACKERS = [
    ("gzip", gzip.compress),
    ("gzip", lambda data: gzip.compress(data[:100]) + gzip.compress(data[100:])),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
]


def typed(body, content_type, status=200):
    return Reply(body.encode() if isinstance(body, str) else body, status, {"Content-Type": content_type})


def listing(*keys):
    items = "".join(f'<Item n="{n}"><Key>{key}</Key></Item>' for n, key in enumerate(keys))
    return typed(f"<List>{items}</List>", "application/xml")


@contextmanager
def answering(*pieces, reset=False):
    """The URL of a server that sends exactly these bytes, and hangs up."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(65536)
            with suppress(OSError):
                for piece in pieces:
                    self.request.sendall(piece)
                    threading.Event().wait(0.02)
            if reset:
                self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                self.request.close()

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"


@pytest.mark.parametrize(
    ("mapping", "of_one", "of_two"),
    [
        ({"select": "List.Item[].Key"}, ["a"], ["a", "b"]),
        ({"select": 'List.Item[*]."@n"'}, ["0"], ["0", "1"]),
        ({"select": "List.Item[?Key == 'a'].Key"}, ["a"], ["a"]),
        ({"select": "List.Item[-1].Key"}, "a", "b"),
        ({"select": "List.Item[:5].Key"}, ["a"], ["a", "b"]),
        ({"select": "length(List.Item)"}, 1, 2),
        ({"select": "max_by(List.Item, &Key).Key"}, "a", "b"),
        ({"select": "keys(@)"}, ["List"], ["List"]),
        ({"data_field": "List.Item", "select": "[].Key"}, ["a"], ["a", "b"]),
        ({"data_field": "List.Item.0.Key"}, "a", "a"),
    ],
)
def test_an_xml_list_is_a_list_even_with_one_item(api, call, mapping, of_one, of_two):
    api.will(listing("a"), listing("a", "b"))
    assert [call(response_mapping=mapping).result for _ in range(2)] == [of_one, of_two]


def test_xml_without_a_mapping_stays_text_and_can_be_mapped_afterwards(api, call):
    api.will(listing("天"))
    outcome = call(using=try_out)
    assert outcome.result == listing("天").body.decode()
    assert map_reply(jsontext.loads(outcome.reply.decode()), ResponseMapping(select="List.Item[].Key"))[0] == ["天"]


@pytest.mark.parametrize(
    ("declared", "actual", "content_type"),
    [("GBK", "gbk", "text/xml"), ("utf-16", "utf-8", "text/xml"), ("GBK", "utf-8", "text/xml; charset=utf-8")],
)
def test_xml_is_decoded_as_it_declares_unless_the_header_says_otherwise(api, call, declared, actual, content_type):
    api.will(typed(f'<?xml version="1.0" encoding="{declared}"?><a>天气</a>'.encode(actual), content_type))
    assert call(response_mapping={"data_field": "a"}).result == "天气"


def test_xml_that_quotes_a_page_is_still_xml(api, call):
    api.will(typed("<mail><html><![CDATA[<!DOCTYPE html><html>Hi</html>]]></html></mail>", "application/xml"))
    assert call(response_mapping={"select": "mail.html"}).result == "<!DOCTYPE html><html>Hi</html>"


def test_a_type_that_only_ends_like_a_stream_is_one_value(api, call):
    api.will(typed('{"a": 1}', "application/activitystream+json"))
    assert call().result == {"a": 1}


def test_an_xml_error_is_quoted_by_its_field_and_masked_once_parsed(api, call):
    body = f"<R><Code>7</Code><Why>bad &#107;<![CDATA[{KEY[1:]}]]></Why></R>"
    api.will(typed(body, "text/xml"), typed(body, "text/xml", 500))
    mapping = {"success_field": "R.Code", "success_value": 0, "error_field": "R.Why"}
    errors = [call(response_mapping=mapping, auth=api_key("header", "K", KEY)).error for _ in range(2)]
    assert [error.code for error in errors] == ["api_error", "http_status"]
    assert all(error.message.endswith(": bad ********") for error in errors)


@pytest.mark.parametrize(
    ("body", "content_type", "words"),
    [
        ('{"a": [1], "b": NaN}', "application/json", "neither valid JSON nor XML"),
        ('{"a": [1', "application/json", "neither"),
        ('{"a": 1}\n{"a"', NDJSON, "neither"),
        ("<html><body>Log in</body></html>", "text/plain", "Log in"),
        ('<?xml version="1.0"?>\n<!-- x --><html><body>Log in</body></html>', "text/xml", "Log in"),
        ("<h1>Log in</h1>", "text/html", "Log in"),
        (b"\x89PNG\x00", "image/png", "image/png"),
        ("<a><b></a>", "text/xml", "mismatched tag"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "text/xml", "entities"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a>&nbsp;</a>', "text/xml", "entities"),
        ('<!DOCTYPE a [<!ATTLIST a b CDATA "x">]><a/>', "text/xml", "attribute defaults"),
        ("<a>" * 200 + "</a>" * 200, "text/xml", "levels deep"),
    ],
)
def test_mapping_what_cannot_be_parsed_is_an_error(api, call, body, content_type, words):
    api.will(typed(body, content_type))
    error = call(response_mapping={"select": "a"}).error
    assert (error.code, words in error.message) == ("mapping", True)


@pytest.mark.parametrize(
    ("body", "content_type", "result"),
    [
        ('{"n": 1}\r\n\n{"n": "a\u2028b"}', NDJSON, [{"n": 1}, {"n": "a\u2028b"}]),
        ('{"n": 1}\n', "application/jsonl", [{"n": 1}]),
        (': hi\n\nevent: e\nid: 7\ndata: {"n":\ndata: 1}\r\n\r\n', SSE, [{"event": "e", "id": "7", "data": {"n": 1}}]),
        (f"data:  42\n\ndata:{KEY}", SSE, [{"data": " 42"}, {"data": "********"}]),
        ('{"error": "no"}', SSE, {"error": "no"}),
        ('data: 1\n\n{"error": "no"}', SSE, 'data: 1\n\n{"error": "no"}'),
    ],
)
def test_a_finished_stream_is_a_list_of_events(api, call, body, content_type, result):
    api.will(typed(body, content_type))
    assert call(auth=api_key("header", "K", KEY)).result == result


@pytest.mark.parametrize(
    ("sent", "content_type", "events"),
    [
        (b"data: 1\n\ndata: half\n", SSE, [{"data": "1"}]),
        (b"1\n23", NDJSON, [1]),
        (b": ping\n\n", SSE, None),
        (b"1\n", "text/plain", None),
    ],
)
def test_only_a_stream_that_is_open_at_the_timeout_gives_its_events_so_far(api, call, sent, content_type, events):
    over = threading.Event()

    def body():
        yield sent
        over.wait(10)

    api.will(typed(body(), content_type))
    outcome = call(timeout=1)
    over.set()
    if events is None:
        assert outcome.error.code == "timeout"
    else:
        assert (outcome.error, outcome.result["truncated"], outcome.result["result"]) == (None, True, events)
        assert "still open" in outcome.result["note"]


@pytest.mark.parametrize(("encoding", "pack"), PACKERS)
def test_a_compressed_reply_is_read_whole_or_not_at_all(api, call, encoding, pack):
    packed, headers = pack(ROWS.encode()), {"Content-Encoding": encoding}
    api.will(Reply(iter([packed[:1], packed[1:]]), headers=headers))
    assert call().result == ROWS
    if encoding != "br":
        api.will(Reply(iter([packed + b"\r\n", b"\0"]), headers=headers))
        assert call().result == ROWS
    for broken in (packed[: len(packed) // 2], packed[:-1], b"\xff" * 50):
        api.will(Reply(broken, headers=headers))
        assert "incomplete or damaged" in call().error.message
    api.will(Reply(pack(b"0" * (MAX_REPLY_BYTES + 1)), headers=headers))
    assert call().error.code == "too_large"


@pytest.mark.parametrize("content_type", ["application/json", NDJSON])
@pytest.mark.parametrize(
    "rest",
    [
        [b"Content-Length: 10\r\n\r\n", b"12\n"],
        [b"Transfer-Encoding: chunked\r\n\r\n", b"3\r\n12\n\r\n"],
        [b"Transfer-Encoding: chunked\r\n\r\n3\r\n12\n\r\n", b"zz\r\n3\r\n0\r\n\r\n"],
    ],
)
def test_a_body_that_breaks_off_is_an_error(call, content_type, rest):
    with answering(b"HTTP/1.1 200 OK\r\nContent-Type: %s\r\n" % content_type.encode(), *rest) as url:
        assert call(url=url, timeout=2).error.code == "connect"


def test_a_body_without_a_length_ends_with_a_close_but_not_with_a_reset(call):
    reply = b"HTTP/1.1 200 OK\r\n\r\n", b"a,b"
    with answering(*reply) as closes, answering(*reply, reset=True) as resets:
        assert (call(url=closes).result, call(url=resets).error.code) == ("a,b", "connect")


def test_a_file_is_passed_on_unless_it_is_too_large_or_holds_a_secret(api, call):
    largest = b"\x00" * MAX_REPLY_FILE_BYTES
    tool = {"auth": api_key("header", "K", KEY)}
    api.will(typed(largest, "application/zip"))
    assert call(**tool).file == ("application/zip", MAX_REPLY_FILE_BYTES, base64.b64encode(largest).decode())
    for body, words in [
        (largest + b"1", "3 MiB"),
        (b"\xff" + KEY.encode(), "secret"),
        (KEY.encode("utf-16-le"), "secret"),
    ]:
        api.will(typed(body, "application/zip"))
        outcome = call(**tool)
        assert (outcome.file, words in outcome.result["note"]) == (("application/zip", len(body), None), True)
    api.will(typed(f"<svg>{KEY}</svg>", "image/svg+xml"))
    assert (call(**tool).result, call(**tool).file) == ("<svg>********</svg>", None)


def test_a_downloaded_files_caller_gets_the_headers_and_the_file(api, tmp_path, monkeypatch, capsys):
    api.will(Reply(b"\x00\xff", headers={"Content-Type": "image/png", "X-Total": "2"}))
    tool = StandaloneTool("t", {"name": "t", "url": api.url, "method": "GET"})
    assert asyncio.run(tool.call_in_full({})) == (
        {"content_type": "image/png", "size": 2},
        {"X-Total": "2"},
        b"\x00\xff",
    )
    monkeypatch.setattr("sys.argv", ["t.py", "{}", str(tmp_path / "saved.png")])
    tool.main()
    assert capsys.readouterr() == ('{"content_type":"image/png","size":2}\n', "Response headers:\nX-Total: 2\n")
    assert (tmp_path / "saved.png").read_bytes() == b"\x00\xff"
