"""The OpenAPI document. test_api_fuzzing.py checks the replies against it."""

import json
import re

import pytest
import schemathesis
from flask import Flask, Response
from typing_extensions import TypedDict

from tests.support.product import ROOT, TOOLS, refusal
from tests.support.records import Records, document_of, operations_in, user_whose_agents_never_start
from webapp.api import EventStream, Success
from webapp.openapi.document import build_document
from webapp.openapi.operations import operation
from webapp.openapi.outline import entries_by_tag


class Answer(TypedDict):
    reply: str


class Piece(TypedDict):
    text: str


def document_with(view):
    app = Flask(__name__)
    app.get("/api/user/things/<int:number>")(view)
    return build_document(app)


def test_every_route_is_described_in_valid_openapi(product):
    document = document_of(product)
    schemathesis.openapi.from_dict(document).validate()
    operations = operations_in(document)
    assert len({each.id for each in operations}) == len(operations) > 30
    for each in operations:
        assert each.described["summary"], each.id
        assert bool(each.example) == (each.method in ("POST", "PUT")), each.id
    assert document["servers"] == [{"url": product.url}]


def test_a_route_that_does_not_describe_itself_fails_the_document():
    def silent() -> Success[Answer]: ...

    @operation("vague")
    def vague() -> Response: ...

    with pytest.raises(TypeError, match="GET /api/user/things/<int:number> is not described"):
        document_with(silent)
    with pytest.raises(TypeError, match="vague must return one of the typed replies"):
        document_with(vague)


def test_a_view_can_also_answer_with_a_stream():
    @operation("ask")
    def ask() -> Success[Answer] | EventStream[Piece]:
        """Ask."""

    document = document_with(ask) | {"servers": [{"url": "http://127.0.0.1"}]}
    schemathesis.openapi.from_dict(document).validate()
    [entry] = entries_by_tag(document)["things"]
    shown = [(table.statuses, table.place, *table.schema["properties"]) for table in entry.gives]
    assert shown == [("200", "data", "reply"), ("200", "text/event-stream", "text")]


def test_each_documented_body_has_the_members_that_its_view_reads(product, api):
    records, document = Records(user_whose_agents_never_start(product), api), document_of(product)
    for each in operations_in(document):
        if each.body[0] == "application/json" and set(each.placeholders) <= set(records.in_paths):
            schema = each.body[1]["schema"]
            schema = document["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], schema)
            advice = each.send(records.user, records.in_paths, {"§§§": 1}).json()["details"][0]["message"]
            assert advice == f"Unknown key. The known ones are: {', '.join(schema['properties'])}.", each.id


def test_toolcrib_imports_its_own_document_and_the_tools_fit_the_api(product, user, api):
    # A tool may not call Toolcrib's own listener, so each request is recorded and then passed on.
    document, auth = document_of(product), {"type": "bearer", "key": user.tokens["access_token"]}
    parts = {"file": json.dumps(document), "base_url": api.url, "auth": json.dumps(auth)}
    report = user.data("POST", TOOLS + "/import", files=parts)
    tools = {tool["name"]: tool for tool in report["tools"]}
    assert [each["operation"] for each in report["skipped"]] == []
    assert tools.keys() == {each.id for each in operations_in(document)}
    assert [name for name, tool in tools.items() if tool["warnings"]] == []

    arguments = {"name": "made-by-a-tool", "url": api.url, "method": "GET"}
    assert user.data("POST", f"{TOOLS}/{tools['create_tool']['id']}/test", {"test_params": arguments})["ok"]
    sent = api.last
    made = user.data(sent.method, sent.target, sent.json, headers={"Authorization": sent.headers["Authorization"]})
    assert made["name"] == "made-by-a-tool"


def test_any_part_of_an_import_may_come_as_a_file_but_only_once(user, api):
    commands = f"curl {api.url}/a\ncurl {api.url}/b"
    report = user.data("POST", TOOLS + "/import", files={"file": commands, "select": '["get_b"]', "dry_run": "true"})
    assert [(tool["name"], tool["id"]) for tool in report["tools"]] == [("get_b", None)]
    twice = user("POST", TOOLS + "/import", files=[("file", commands), ("file", commands)])
    assert refusal(twice) == (400, "invalid_config", "file")


def test_the_manual_names_every_operation_and_error_code(product):
    manual, document = (ROOT / "docs/api.md").read_text(), document_of(product)
    written, prefix = set(), ""
    for under, method, path in re.findall(r"(?m)^Under `(/\S+)`|^\| `(GET|POST|PUT|DELETE) ?(\S*)`", manual):
        prefix = under or prefix
        written |= {(method, re.sub(r"\{\w+\}", "{}", path if path.startswith("/api/") else prefix + path))}
    described = {(each.method, re.sub(r"\{\w+\}", "{}", each.path)) for each in operations_in(document)}
    assert {each for each in written if each[0]} == described
    codes = re.findall(r'"error": \{"enum": (\[.*?\])', json.dumps(document["paths"]))
    assert {code for each in codes for code in json.loads(each)} <= set(re.findall(r"`(\w+)`", manual))
