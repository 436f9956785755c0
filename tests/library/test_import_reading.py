import json
import subprocess
import sys

import pytest

from tests.library.helpers import STRING, URL, fault, members, refused
from tests.library.importing import BEARER, arguments, only, openapi, posting, read, ref
from toolcrib.importers import MAX_DESCRIPTION_BYTES, read_description
from toolcrib.redaction import MASK

YAML = """\
openapi: 3.1
info: {title: 天气, version: 1.10}
x-text: &text {type: string}
paths:
  /x:
    get:
      responses: {200: {description: OK}}
      parameters:
        - name: on
          in: query
          required: yes
          schema:
            <<: *text
            enum: [no, on, 1.10, 2.0, 007, 12:30, 2024-01-02, =, 1_000]
        - {name: ratio, in: query, schema: {type: number, minimum: 0.50, maximum: 1e3, example: 1.10}}
"""
OWN = {"name": "notes", "url": URL + "/notes?v=1", "method": "get", "request_params": members(q=STRING)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_reads_as_its_author_meant(encoding):
    result = read_description(YAML.replace("\n", "\r\n").encode(encoding))
    [tool] = result.operations
    assert (result.title, tool.definition["request_params"]["required"]) == ("天气", ["on"])
    assert arguments(tool) == {
        "on": STRING | {"enum": ["no", "on", "1.10", "2.0", "007", "12:30", "2024-01-02", "=", "1_000"]},
        "ratio": {"type": "number", "minimum": 0.5, "maximum": 1000, "examples": [1.1]},
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" ", "is empty"),
        (b"just some words", "Expected OpenAPI"),
        (b'{"openapi": "4.0"}', '"4.0" is not supported'),
        (b'{"openapi": "3.1.0", "webhooks": {"a": {"post": {}}}}', "no operations"),
        (b"[]", "no operations"),
        (b'{"openapi": "3.0.0",\n}', "Remove the comma"),
        (b"a: 1\n b: 2", "Line 2, column 3"),
        (b"a:\n\tb: 2", "not tabs"),
        ("a:\u00a01\nb: 2".encode(), "U+00A0"),
        ("a:\n\u00a0\u00a0b: 2".encode(), "U+00A0"),
        (b"a: 1\na: 2", "appears twice"),
        (b"a: &a [*a]", "Line 1, column 8"),
        (b"a: {{b}}", "quotes"),
        (b"a: 1\n---\nb: 2", "second document"),
        (b"a: 1\nb: \x01", "Line 2, column 4"),
        ("title: 天气".encode("gbk"), "not UTF-8"),
        pytest.param(b"a:\n" + b"- " * 100_000, "levels deep", id="deep YAML"),
        pytest.param(b"[" * 100_000, "levels deep", id="deep JSON"),
    ],
)
def test_unreadable_input_is_refused_with_its_cause(content, cause):
    refusal = refused(read_description, content)
    assert refusal.code == "invalid_config"
    assert cause in refusal.message


def test_what_is_too_large_or_expands_too_far_is_refused():
    aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    shared = posting(members(a={"description": "d" * 2_000_000}))["paths"]["/x"]
    references = openapi({f"/{n}": {"$ref": "#/shared"} for n in range(100)}, shared=shared)
    variables = {"item": [{"request": "{{a}}"}], "variable": [{"key": "a", "value": "{{a}}" * 100 + "x" * 1000}]}
    operations = openapi({f"/{n}": {"get": {}} for n in range(10_001)})
    for description in (" " * (MAX_DESCRIPTION_BYTES + 1), aliases, references, variables, operations):
        assert refused(read, description).code == "too_large"


@pytest.mark.parametrize("start", ["", "# YAML\n"])
def test_the_last_of_a_repeated_key_wins_with_a_warning_where_it_matters(start):
    description = posting(ref("A"), {"A": members(b=ref("B")), "B": STRING, "TWICE": {"type": "integer"}})
    description["paths"]["/y"] = {"get": {}}
    text = start + json.dumps(description)
    used, unused = read(text.replace("TWICE", "B")).operations
    assert (arguments(used, "request_body")["b"], unused.warnings) == ({"type": "integer"}, [])
    assert '"B" appears twice' in used.warnings[0]
    assert not any(tool.warnings for tool in read(text.replace("TWICE", "B").replace("integer", "string")).operations)
    assert [bool(tool.warnings) for tool in read(text.replace("/y", "/x")).operations] == [True]
    assert all(tool.warnings for tool in read(text.replace('"openapi"', '"servers": [], "openapi"')).operations)
    assert "appears twice" in refused(read, start + json.dumps(OWN).replace('"name"', '"url": "a", "name"')).message


def test_references_that_double_at_each_step_cost_one_operation():
    schemas = {f"S{n}": {"anyOf": [ref(f"S{n + 1}")] * 2} for n in range(40)} | {"S40": STRING}
    assert "References expand" in read(posting(ref("S0"), schemas)).skipped[0].reason


def test_a_repeated_key_in_a_collection_is_a_warning():
    [tool] = read('{"item": [{"name": "a", "name": "b", "request": "https://api.test/x"}]}').operations
    assert (tool.name, "appears twice" in tool.warnings[0]) == ("b", True)


def test_a_bad_base_url_or_credential_is_refused_once():
    assert fault(refused(read, OWN, "api.test")) == ("invalid_url", "base_url")
    assert fault(refused(read, OWN, URL + "?key=1")) == ("invalid_url", "base_url")
    assert fault(refused(read, OWN, auth={"type": "bearer"})) == ("invalid_auth", "auth.key")


@pytest.mark.parametrize("description", [OWN, [OWN], {"tools": [OWN]}])
def test_our_own_definition_sends_its_request(api, call, description):
    call({"q": "a"}, **only(description, api.url, BEARER).definition)
    assert (api.last.target, api.last.headers["Authorization"]) == ("/notes?v=1&q=a", "Bearer given-key-0001")


def test_our_own_definitions_keep_their_masks_and_are_judged_one_by_one():
    listed = [OWN | {"auth": {"type": "bearer", "key": MASK}}, OWN | {"auth": {"type": "none"}}, OWN | {"urll": 1}, 5]
    result = read(listed)
    assert (result.format, result.base_url, result.auth) == ("toolcrib", URL, {"type": "bearer"})
    assert result.operations[0].definition["auth"]["key"] == MASK
    assert [each.operation for each in result.skipped] == ["notes_3", "#4"]
    assert [tool.definition["auth"] for tool in read(listed, auth=BEARER).operations] == [BEARER, {"type": "none"}]


def test_a_broken_character_does_not_spoil_the_result():
    result = read(openapi({"/\ud800": {"get": {"operationId": "a\ud800"}}}, info={"title": "\ud800"}))
    json.dumps([result.title, *map(vars, result.skipped)], ensure_ascii=False).encode()


def test_the_graphql_library_is_loaded_only_when_it_is_needed():
    program = "import sys, toolcrib.importers; print('graphql' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
