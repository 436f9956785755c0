import json

import pytest

from tests.library.helpers import INTEGER, STRING, URL, api_key, array, members, refused
from tests.library.importing import BEARER, KEY, arguments, only, openapi, posting, read, ref, visible


def parameter(name, place, schema=STRING, **more):
    return {"name": name, "in": place, "schema": schema, **more}


def test_an_openapi_tool_sends_what_was_named_and_no_default(api, call):
    note = members(
        id=INTEGER | {"readOnly": True},
        text=STRING,
        pinned={"type": "boolean", "default": False},
        kind={"const": "memo"},
        due=STRING | {"nullable": True},
    )
    operation = {
        "parameters": [
            parameter("tags", "query", array(STRING), explode=False),
            parameter("id", "query", INTEGER | {"default": 1}),
            {"$ref": "#/trace"},
        ],
        "requestBody": {"content": {"text/xml": {}, "application/merge-patch+json": {"schema": ref("Note")}}},
    }
    paths = {"/notes/{id}": {"parameters": [parameter("id", "path", INTEGER)], "patch": operation}}
    schemas = {"Note": {"allOf": [note, {"required": ["id", "text"]}]}}
    tool = only(openapi(paths, schemas, trace=parameter("X-Trace", "header")), api.url + "/v2/", BEARER)
    call({"path_id": 7, "tags": ["a", "b"], "X-Trace": "t", "text": "hi", "due": None}, **tool.definition)
    sent = api.last
    assert (sent.method, sent.target, sent.json) == ("PATCH", "/v2/notes/7?tags=a,b", {"text": "hi", "due": None})
    assert [sent.headers[name] for name in ("Authorization", "X-Trace", "Content-Type")] == [
        "Bearer given-key-0001",
        "t",
        "application/merge-patch+json",
    ]
    assert arguments(tool, "request_body")["pinned"]["description"] == "Server default: false"
    assert "id" not in arguments(tool, "request_body")


def test_a_swagger_tool_sends_its_form_and_lists(api, call):
    listed = {"type": "array", "items": INTEGER}
    parameters = [
        {"name": "csv", "in": "query", **listed},
        {"name": "multi", "in": "query", "collectionFormat": "multi", **listed},
        {"name": "pipes", "in": "formData", "collectionFormat": "pipes", "required": True, **listed},
        {"name": "key", "in": "query", "type": "string"},
    ]
    description = {
        "swagger": "2.0",
        "host": api.url.removeprefix("http://"),
        "schemes": ["http"],
        "basePath": "/v1",
        "produces": ["application/xml", "application/json"],
        "securityDefinitions": {"key": {"type": "apiKey", "in": "query", "name": "key"}},
        "security": [{"key": []}],
        "paths": {"/x": {"post": {"parameters": parameters}}},
    }
    result = read(description)
    assert (result.format, result.base_url) == ("swagger", api.url + "/v1")
    assert result.auth == {"type": "api_key", "in": "query", "name": "key"}
    assert list(arguments(result.operations[0])) == ["csv", "multi"]
    tool = only(description, auth=api_key("query", "key", "k"))
    call({"csv": [1, 2], "multi": [3, 4], "pipes": [5, 6]}, **tool.definition)
    assert (api.last.target, api.last.body) == ("/v1/x?key=k&csv=1,2&multi=3&multi=4", b"pipes=5%7C6")
    assert api.last.headers["Accept"] == "application/json"


@pytest.mark.parametrize(("name", "pointer"), [("a/b", "a~1b"), ("~1", "~01"), ("a b", "a%20b"), ("5%25", "5%25")])
def test_a_reference_may_escape_a_name_and_index_a_list(name, pointer):
    tool = only(posting(members(a=ref(f"{pointer}/allOf/1")), {name: {"allOf": [STRING, INTEGER]}}))
    assert arguments(tool, "request_body")["a"] == INTEGER


def test_circular_schemas_work_and_unused_ones_stay_behind(api, call):
    schemas = {"Node": members(name=STRING, children=array(ref("Node"))), "Unused": members(a=STRING)}
    tool = only(posting(ref("Node"), schemas), api.url)
    assert list(tool.definition["request_body"]["$defs"]) == ["Node"]
    call({"children": [{"children": [{"name": "a"}]}]}, **tool.definition)
    assert api.last.json == {"children": [{"children": [{"name": "a"}]}]}
    assert refused(call, {"children": [{"name": 1}]}, **tool.definition).code == "invalid_arguments"


@pytest.mark.parametrize(("root", "given"), [("Pet", {"body": {"name": "a"}}), ("Cat", {"name": "a", "lives": 9})])
def test_a_parent_may_list_the_children_that_include_it(api, call, root, given):
    schemas = {
        "Pet": members(name=STRING) | {"oneOf": [ref("Cat"), ref("Dog")]},
        "Cat": {"allOf": [ref("Pet"), members(lives=INTEGER)]},
        "Dog": {"allOf": [ref("Pet"), members(breed=STRING)]},
    }
    call(given, **only(posting(ref(root), schemas), api.url).definition)
    assert api.last.json == given.get("body", given)


@pytest.mark.parametrize(
    ("written", "converted", "warnings"),
    [
        ({"type": "String", "enum": [1, True], "xml": {}, "style": "x"}, {"type": "string", "enum": ["1", "true"]}, 0),
        ({"type": "int", "minimum": "1", "enum": [], "oneOf": []}, {"type": "integer", "minimum": 1}, 0),
        ({"type": "string", "pattern": "(", "maxLength": -1}, STRING, 1),
        ({"type": "string", "enum": ["a", 1, "a", "1"]}, STRING | {"enum": ["a", "1"]}, 0),
        ({"enum": [1, True, 1, [1], [1], None, None]}, {"enum": [1, True, [1], None]}, 0),
        ({"type": "money"}, {}, 1),
        ({"$ref": "other.yaml#/Thing"}, {}, 1),
        ({"$ref": "#/nothing"}, {}, 1),
        ({"$ref": "#/servers/first"}, {}, 1),
        ({"$ref": "#/openapi/0"}, {}, 1),
    ],
)
def test_slips_in_a_schema_cost_only_that_rule(written, converted, warnings):
    tool = only(posting(members(a=written)))
    assert (arguments(tool, "request_body")["a"], len(tool.warnings)) == (converted, warnings)


@pytest.mark.parametrize(
    ("description", "given", "body"),
    [
        (posting(array(INTEGER)), {"body": [1]}, b"[1]"),
        (posting({}), {"body": {"a": 1}}, b'{"a":1}'),
        (posting(members(a=STRING) | {"required": ["b"]}), {"b": 1}, b'{"b":1}'),
        (posting(members(a=STRING), media_type="application/xml"), {"body": "<a/>"}, b"<a/>"),
        (posting(None, example={"a": 1}), {"a": 2}, b'{"a":2}'),
        (
            posting(members(a={}), None, "application/x-www-form-urlencoded", encoding={"a": {"style": "deepObject"}}),
            {"a": {"b": 1}},
            b"a%5Bb%5D=1",
        ),
    ],
)
def test_bodies(api, call, description, given, body):
    call(given, **only(description, api.url).definition)
    assert api.last.body == body


@pytest.mark.parametrize(
    ("path", "parameters", "given", "target"),
    [
        ("/a/{undeclared}", [], {"undeclared": "x"}, "/a/x"),
        ("/a/{name=projects/*}:run", [parameter("name", "path")], {"name": "x"}, "/a/x:run"),
        ("/a{?page,size}", [parameter("page", "query", INTEGER)], {"page": 1, "size": "5"}, "/a?page=1&size=5"),
        ("/a?fixed=1{&q*}", [parameter("q", "path", array(STRING))], {"q": ["x", "y"]}, "/a?fixed=1&q=x&q=y"),
        ("/a{/id}{.format}{;v}{#top}", [], {"id": "x", "format": "csv", "v": "2"}, "/a/x.csv;v=2"),
        ("/a/{id:[0-9]{2}}/{x,y}", [], {"id": "12", "x": "3", "y": "4"}, "/a/12/3,4"),
        ("/a/{{id}}/{a.b}", [parameter("a.b", "path")], {"id": "x", "a.b": "y"}, "/a/x/y"),
        ("a/:id#second", [parameter("id", "path")], {"id": "x"}, "/a/x"),
        ("/a?fixed=1&q={text}", [parameter("text", "path")], {"q": "x"}, "/a?fixed=1&q=x"),
        ("/a", [{"name": "f", "in": "query", "content": {"application/json": {}}}], {"f": "{}"}, "/a?f=%7B%7D"),
    ],
)
def test_paths(api, call, path, parameters, given, target):
    call(given, **only(openapi({path: {"get": {"parameters": parameters}}}), api.url).definition)
    assert api.last.target == target


@pytest.mark.parametrize(
    ("path", "declared", "spans", "may_be_empty"),
    [
        ("{p}", {}, False, False),
        ("{p}", {"schema": STRING | {"pattern": "^[^/]+$", "example": "group/project"}}, False, False),
        ("{p:[a-z/]{1,9}}", {}, True, False),
        ("{p:[^/]+}", {}, False, False),
        ("{p=*}", {}, False, False),
        ("{p}", {"allowReserved": True}, True, False),
        ("{p}", {"x-ms-skip-url-encoding": True}, True, False),
        ("{p}", {"x-multi-segment": True}, True, False),
        ("{p}", {"schema": ref("Name")}, True, False),
        ("{p}", {"allowEmptyValue": True}, False, True),
        ("{+p}", {}, True, False),
        ("{+p}", {"name": "+p"}, True, False),
        ("{p+}", {}, True, False),
        ("{p*}", {}, True, False),
        ("{p:.+}", {}, True, False),
        ("{p:path}", {}, True, False),
        ("{p=a/*}", {}, True, False),
        ("{p:.*}", {}, True, True),
        ("{**p}", {}, True, True),
        ("{p=**}", {}, True, True),
        ("{p?}", {}, False, True),
    ],
)
def test_a_path_value_is_one_segment_unless_the_description_says_more(api, call, path, declared, spans, may_be_empty):
    paths = {f"/x/{path}": {"get": {"parameters": [parameter("p", "path") | declared]}}}
    tool = only(openapi(paths, {"Name": STRING | {"pattern": "^a/[^/]+$"}}), api.url)
    assert tool.warnings == []
    arguments(tool)["p"].pop("pattern", None)
    call({"p": "a/b c?"}, **tool.definition)
    assert api.last.target == ("/x/a/b%20c%3F" if spans else "/x/a%2Fb%20c%3F")
    if may_be_empty:
        call({"p": ""}, **tool.definition)
        assert api.last.target == "/x/"
    else:
        assert refused(call, {"p": ""}, **tool.definition).code == "invalid_arguments"


@pytest.mark.parametrize(
    "hint", [{"required": False}, {"schema": STRING | {"minLength": 0}}, {"description": "You can leave it empty."}]
)
def test_a_hint_lets_a_path_value_be_empty_only_for_reading(hint):
    item = {"parameters": [parameter("p", "path") | hint], "get": {}, "delete": {}}
    tools = read(openapi({"/x/{p}": item})).operations
    assert [arguments(tool)["p"].get("allowEmptyValue") for tool in tools] == [True, None]


def test_every_operation_is_a_tool_or_has_a_reason():
    item = {"get": {}, "head": {}, "trace": {}, "summary": "s", "additionalOperations": {"COPY": {}}}
    result = read(openapi({"/x": item, "/far": {"$ref": "far.yaml"}, "/{": {"get": {}}}, webhooks={"w": {"post": {}}}))
    assert [tool.name for tool in result.operations] == ["get_x", "head_x"]
    assert [each.operation for each in result.skipped] == ["TRACE /x", "COPY /x", "/far", "GET /{"]
    assert "ZIP" in result.skipped[2].reason


def test_names_are_unique_short_and_the_same_for_any_base_url():
    ids = ["a", "a", "a_2", "查询天气", "x" * 150, "x" * 151, None]
    description = openapi({f"/p/{n}": {"get": {"operationId": each}} for n, each in enumerate(ids)})
    for base_url in (None, "https://other.test/v1"):
        names = [tool.name for tool in read(description, base_url).operations]
        assert names == ["a", "a_3", "a_2", "查询天气", "x" * 100, "x" * 94 + "_2", "get_p_6"]


def test_servers():
    templated = {"url": "https://{region}.test/{v}", "variables": {"region": {"default": "eu"}, "v": {"default": 2}}}
    description = openapi({"/a": {"get": {}}, "/b": {"servers": [{"url": URL}], "get": {}}}, servers=[templated])

    def urls(base_url):
        return [tool.definition["url"] for tool in read(description, base_url).operations]

    assert read(description).base_url == "https://eu.test/2"
    assert urls(None) == urls("https://eu.test/2/") == ["https://eu.test/2/a", URL + "/b"]
    assert urls("https://new.test") == ["https://new.test/a", "https://new.test/b"]
    assert [len(tool.warnings) for tool in read(description, auth=BEARER).operations] == [0, 1]


@pytest.mark.parametrize("servers", [None, [{"url": "/v1"}], [{"url": "https://{tenant}.test"}]])
def test_without_a_server_an_operation_can_still_be_previewed(servers):
    description = openapi({"/a": {"get": {}}}, servers=servers)
    result = read(description)
    assert (result.base_url, result.needs_base_url, result.operations[0].needs_base_url) == (None, True, True)
    assert not read(description, URL).needs_base_url


@pytest.mark.parametrize(
    ("scheme", "auth"),
    [
        ({"type": "http", "scheme": "Basic"}, {"type": "basic"}),
        ({"type": "apiKey", "in": "cookie", "name": "sid"}, {"type": "api_key", "in": "header", "name": "Cookie"}),
        ({"type": "oauth2", "flows": {"implicit": {}}}, {"type": "bearer"}),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}},
            {"type": "oauth2", "token_url": "/token", "scope": "read"},
        ),
        (
            {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": URL, "x-audience": "shop"}}},
            {"type": "oauth2", "token_url": URL, "scope": "read", "audience": "shop"},
        ),
        (
            {"type": "oauth2", "flow": "application", "tokenUrl": URL + "/t?audience=a%3Ab"},
            {"type": "oauth2", "token_url": URL + "/t?audience=a%3Ab", "scope": "read", "audience": "a:b"},
        ),
        ({"type": "mutualTLS"}, None),
    ],
)
def test_the_credential_goes_to_all_but_the_operations_that_need_none(scheme, auth):
    paths = {"/a": {"get": {}, "post": {"security": []}}}
    description = openapi(paths, components={"securitySchemes": {"s": scheme}}, security=[{"s": ["read"]}])
    result = read(description)
    assert result.auth == auth
    assert [bool(tool.warnings) for tool in result.operations] == [True, False]
    assert [tool.definition["auth"] for tool in read(description, auth=BEARER).operations] == [BEARER, {"type": "none"}]


def test_an_example_that_is_the_given_key_is_dropped():
    key = "c712899b393c7b262dd7984f6eb52657"
    tool = only(posting(members(a=STRING | {"example": key})), auth={"type": "bearer", "key": key})
    assert arguments(tool, "request_body")["a"] == STRING


def test_a_huge_web_of_schemas_is_cut_to_fit():
    schemas = {f"S{n}": members(next=ref(f"S{n + 1}")) | {"description": "d" * 1000} for n in range(2000)}
    tool = only(posting(ref("S0"), schemas))
    assert len(json.dumps(tool.definition)) < 300_000
    assert "too large" in tool.warnings[0]


def test_a_parameter_that_cannot_be_sent_is_named():
    tool = only(openapi({"/a": {"get": {"parameters": [parameter("s d", "cookie"), parameter("q", "querry")]}}}))
    assert "request_params" not in tool.definition
    assert "cookie: s d" in tool.warnings[0]
    assert '"querry"' in tool.warnings[1]


def test_a_cookie_is_an_argument_unless_it_is_the_credential(api, call):
    paths = {"/a": {"get": {"parameters": [parameter(name, "cookie", required=True) for name in ("sid", "region")]}}}
    schemes = {"securitySchemes": {"s": {"type": "apiKey", "in": "cookie", "name": "sid"}}}
    description = openapi(paths, components=schemes, security=[{"s": []}])
    call({"region": "north"}, **only(description, api.url, api_key("header", "Cookie", "sid=k")).definition)
    assert (api.last.target, api.last.headers["Cookie"]) == ("/a", "sid=k; region=north")


V1, V2 = "application/vnd.shop.v1+json", "application/vnd.shop.v2+json"


@pytest.mark.parametrize(
    ("offered", "sent", "accept"),
    [
        (["application/json"], None, None),
        (["application/json;charset=UTF-8"], None, None),
        (["*/*"], None, None),
        (["text/csv", "image/png"], None, None),
        (["text/xml", V1, "application/json"], None, "application/json"),
        (["text/xml", "application/problem+json", V1], None, V1),
        ([V1], None, V1),
        ([V1, V2], V2, V2),
        (["application/json; version=2"], None, "application/json; version=2"),
        (["application/vnd.shop.v1+xml"], None, "application/vnd.shop.v1+xml"),
    ],
)
def test_a_tool_asks_for_json_and_for_a_stated_version(offered, sent, accept):
    replies = {"400": {"content": {"text/html": {}}}, "202": {}, "2XX": {"$ref": "#/reply"}}
    operation = {"responses": replies, "requestBody": {"content": {sent or "application/json": {}}}}
    modern = openapi({"/a": {"post": operation}}, reply={"content": {each: {} for each in offered}})
    old = {"consumes": [sent], "parameters": [parameter("b", "body", members())]}
    for description in (modern, {"swagger": "2.0", "produces": offered, "paths": {"/a": {"post": old}}}):
        assert only(description).definition["headers"].get("Accept") == accept


def test_declared_reply_headers_are_kept_unless_they_are_credentials():
    names = ["X-Job", "Set-Cookie", "X-Auth-Token", "Content-Type", "X-Next-Page-Token", "no name"]
    replies = {"201": {"$ref": "#/reply"}, "303": {"headers": {"x-job": {}}}, "400": {"headers": {"X-Error": {}}}}
    tool = only(openapi({"/a": {"post": {"responses": replies}}}, reply={"headers": {name: {} for name in names}}))
    assert tool.definition["response_mapping"] == {"headers": ["x-job", "X-Next-Page-Token"]}


def test_a_value_in_the_paths_own_query_is_sent_unless_an_argument_replaces_it(api, call):
    paths = {"/x?comp=list&_overload=a": {"get": {"parameters": [parameter("comp", "query")]}}}
    tool = only({"swagger": "2.0", "paths": {}, "x-ms-paths": paths}, api.url)
    for given, target in (({}, "/x?comp=list"), ({"comp": "tags"}, "/x?comp=tags")):
        call(given, **tool.definition)
        assert api.last.target == target


def test_a_property_that_one_part_requires_and_another_makes_read_only_is_left_out(api, call):
    schemas = {"Base": members(id=INTEGER, name=STRING) | {"required": ["id", "name"]}}
    schemas["New"] = {"allOf": [ref("Base"), members(id={"readOnly": True}, child=ref("New"))]}
    tool = only(posting(members(new=ref("New"), old=ref("Base")), schemas), api.url)
    call({"new": {"name": "a"}}, **tool.definition)
    assert api.last.json == {"new": {"name": "a"}}
    assert "old.id: Required" in refused(call, {"old": {"name": "a"}}, **tool.definition).message


def test_a_schemas_name_may_hold_a_slash():
    tool = only(posting(ref("请求«用户/组»"), {"请求«用户/组»": members(guest=STRING)}))
    assert (arguments(tool, "request_body"), tool.warnings) == ({"guest": STRING}, [])


def test_a_schema_that_is_shown_as_text_includes_what_it_refers_to():
    schema, schemas = members(where=ref("Where")), {"Where": members(colour=STRING)}
    description = posting(schema, schemas, "text/xml")
    content = {"application/json": {"schema": schema}}
    description["paths"]["/x"]["post"]["parameters"] = [{"name": "f", "in": "query", "content": content}]
    tool = only(description)
    assert "colour" in arguments(tool)["f"]["description"]
    assert "colour" in tool.definition["request_body"]["description"]


@pytest.mark.parametrize("written", [{"name": "object"}, [["object"]], 5, "text"])
def test_a_malformed_type_is_left_out_with_a_warning(written):
    tool = only(posting(members(a={"type": written}), None, "multipart/form-data"))
    assert (arguments(tool, "request_body"), "type" in tool.warnings[0]) == ({"a": {}}, True)


@pytest.mark.parametrize("path", ["/" + "{" * 300_000, "/" + "{a" * 300_000, "/{a" + "{1}" * 300_000], ids=len)
def test_a_path_with_very_many_braces_is_skipped(path):
    assert len(read(openapi({path: {"get": {}}})).skipped) == 1


@pytest.mark.parametrize(
    "description",
    [
        openapi({"/x": {"get": {"parameters": [parameter("token", "header", example=KEY)]}}}),
        openapi({"/x": {"get": {"parameters": [parameter("access_token", "query", STRING | {"example": KEY})]}}}),
        posting(members(client_secret=STRING | {"example": KEY})),
        posting(members(a={"type": "object", "example": {"client_secret": KEY}})),
        posting(STRING, None, "text/xml", example=f"<a><password>{KEY}</password></a>"),
        openapi({f"/hooks/{KEY}": {"post": {}}}),
        openapi({f"/x?api_key={KEY}": {"get": {}}}),
    ],
)
def test_a_credential_in_an_example_or_a_path_is_not_shown(description):
    result = read(description)
    assert len(result.operations) == 1
    assert KEY[3:] not in visible(result)


def test_a_credential_without_the_descriptions_audience_or_scope_gets_a_warning():
    scheme = {"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": URL, "x-audience": "shop"}}}
    description = openapi(
        {"/a": {"get": {}}}, components={"securitySchemes": {"s": scheme}}, security=[{"s": ["read"]}]
    )
    auth = {"type": "oauth2", "token_url": URL, "client_id": "me", "client_secret": KEY}
    audience, scope = only(description, auth=auth).warnings
    assert ("shop" in audience, "read" in scope) == (True, True)
    assert only(description, auth=auth | {"audience": "other", "scope": "all"}).warnings == []


def test_an_empty_security_on_every_operation_of_a_description_without_schemes_says_nothing():
    paths = {"/a": {"get": {"security": []}}}
    assert only(openapi(paths), auth=BEARER).definition["auth"] == BEARER
    declared = openapi(paths, components={"securitySchemes": {"s": {"type": "http", "scheme": "bearer"}}})
    assert only(declared, auth=BEARER).definition["auth"] == {"type": "none"}


def test_a_path_may_be_a_whole_url():
    tool = only(openapi({"https://other.test/a/{id}": {"get": {}}}), auth=BEARER)
    assert tool.definition["url"] == "https://other.test/a/{id}"
    assert "own server" in tool.warnings[0]
