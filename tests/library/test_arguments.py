import pytest

from tests.library.helpers import BOOLEAN, INTEGER, STRING, api_key, array, fault, members, refused, tool
from toolcrib import jsontext

OPTIONS = members(format={"type": "string", "default": "json"}, version={"const": 2})
CAT = members(kind={"const": "cat"}, lives={"type": "integer", "default": 9}) | {"required": ["kind"]}
DOG = members(kind={"const": "dog"}, age=INTEGER) | {"required": ["kind"]}


def body_for(schema, arguments):
    return tool(request_body=schema).signature.bind(arguments)["request_body"]


@pytest.mark.parametrize(
    ("schema", "given", "sent"),
    [
        (INTEGER, "7", 7),
        (INTEGER, "9007199254740993", 9007199254740993),
        (INTEGER, 7.0, 7),
        ({"type": "number"}, 9007199254740993, 9007199254740993),
        ({"type": "number"}, "1.5", 1.5),
        (BOOLEAN, "false", False),
        (STRING, "007", "007"),
        ({"type": ["integer", "string"]}, "7", "7"),
        ({}, "7", "7"),
        ({"enum": [1, 2]}, "2", 2),
        ({"type": "integer", "enum": ["1", "2"]}, 2, 2),
        ({"type": "string", "pattern": r"^[\w-.]+\_\\$"}, "a-._\\", "a-._\\"),
        ({"type": "integer", "default": 5}, 0, 0),
        ({"type": "integer", "default": 5}, None, 5),
        ({"type": ["integer", "null"], "default": 5}, None, None),
        (array(INTEGER), '["1", 2]', [1, 2]),
        (OPTIONS, "{}", {"format": "json", "version": 2}),
        (array(OPTIONS), [{"format": None}], [{"format": "json", "version": 2}]),
        ({"anyOf": [OPTIONS, {"type": "null"}]}, {}, {"format": "json", "version": 2}),
        ({"oneOf": [CAT, DOG]}, {"kind": "cat"}, {"kind": "cat", "lives": 9}),
        ({"oneOf": [CAT, DOG]}, {"kind": "dog", "age": "3"}, {"kind": "dog", "age": 3}),
        ({"type": "object", "additionalProperties": INTEGER}, {"n": "1"}, {"n": 1}),
    ],
)
def test_a_value_is_fitted_to_its_schema(schema, given, sent):
    assert jsontext.dumps(body_for(members(a=schema), {"a": given})) == jsontext.dumps({"a": sent})


@pytest.mark.parametrize(
    ("schema", "given", "field"),
    [
        *[(INTEGER, value, "a") for value in ("007", "7.5", " 7", "seven", True, 7.5, 9007199254740993.0)],
        *[(BOOLEAN, value, "a") for value in ("yes", "False", 1)],
        (STRING, 7, "a"),
        ({"type": "number"}, "NaN", "a"),
        ({"enum": ["x"]}, "y", "a"),
        ({"const": 1}, 2, "a"),
        ({"pattern": r"^(?=a)(a+)+\1$"}, "a" * 40 + "!", "a"),
        ({"type": "string", "pattern": "^x"}, "y", "a"),
        ({"type": "string", "required": True}, None, "a"),
        (array(members(n={"type": "integer", "maximum": 3})), [{}, {"n": 4}], "a.1.n"),
        (members(n={"type": "integer", "required": True}), {}, "a.n"),
        ({"anyOf": [members(n=INTEGER), {"type": "null"}]}, {"n": "x"}, "a.n"),
    ],
)
def test_an_invalid_value_is_refused_by_name(schema, given, field):
    assert fault(refused(body_for, members(a=schema), {"a": given})) == ("invalid_arguments", field)


def test_absent_stays_absent_and_so_do_its_nested_defaults():
    assert body_for(members(a=STRING, options=OPTIONS), {"a": None}) == {}


def test_an_undeclared_argument_is_refused_unless_the_schema_invites_others():
    assert '"city"' in refused(body_for, members(city=STRING), {"citty": "x"}).message
    assert body_for(members(city=STRING) | {"additionalProperties": INTEGER}, {"n": "1"}) == {"n": 1}


def test_models_see_neither_fixed_values_nor_credentials_nor_transport():
    params = members(v={"const": 1, "required": True}, apikey=STRING, shop={"type": "string", "in": "header"})
    body = members(options=OPTIONS, pet={"oneOf": [CAT, DOG]})
    schema = tool(request_params=params, request_body=body, auth=api_key("query", "apikey", "k")).signature.input_schema
    options = members(format={"type": "string", "default": "json"})
    assert schema == members(shop=STRING, options=options, pet={"oneOf": [CAT, DOG]}) | {"additionalProperties": False}


def test_keys_are_renamed_only_where_they_must_be_and_both_names_work():
    params = members({"城市": STRING, "a.b": STRING, "a_b": STRING, "id": STRING, "user-id": STRING})
    signature = tool(request_params=params, request_body=members(id=STRING, body_id=STRING)).signature
    assert list(signature.input_schema["properties"]) == [
        "cheng_shi",
        "a_b_2",
        "a_b",
        "id",
        "user-id",
        "body_id_2",
        "body_id",
    ]
    expected = {"request_params": {"城市": "x", "a.b": "y"}, "request_body": {"id": "z"}}
    assert signature.bind({"cheng_shi": "x", "a_b_2": "y", "body_id_2": "z"}) == expected
    assert signature.bind({"城市": "x", "a.b": "y", "body_id_2": "z"}) == expected
    assert fault(refused(signature.bind, {"城市": "x", "cheng_shi": "y"})) == ("invalid_arguments", "cheng_shi")


def test_a_body_made_of_references_is_flat_and_may_be_recursive():
    node = members(name={"type": "string", "required": True}, children=array({"$ref": "#/$defs/Node"}))
    schema = {"allOf": [{"$ref": "#/$defs/Node"}, members(size=INTEGER)], "$defs": {"Node": node}}
    arguments = {"name": "a", "size": 1, "children": [{"name": "b", "children": []}]}
    assert body_for(schema, arguments) == arguments
    assert fault(refused(body_for, schema, {"name": "a", "children": [{}]})) == ("invalid_arguments", "children.0.name")


def test_a_fault_deep_in_a_recursive_choice_is_found_without_trying_every_path():
    node = {"$ref": "#/$defs/Filter"}
    forms = [members(op={"const": op}, args=array(node)) | {"required": ["op"]} for op in ("and", "or", "not")]
    schema = members(f=node) | {
        "$defs": {"Filter": {"anyOf": [*forms, members(field=STRING) | {"required": ["field"]}]}}
    }
    good, bad = {"field": "x"}, {"field": 1}
    for _ in range(25):
        good, bad = ({"op": "not", "args": [each]} for each in (good, bad))
    assert body_for(schema, {"f": good}) == {"f": good}
    assert fault(refused(body_for, schema, {"f": bad})) == ("invalid_arguments", "f")


def test_a_whole_body_that_cannot_be_empty_is_required():
    assert fault(refused(body_for, {"oneOf": [CAT, DOG]}, {})) == ("invalid_arguments", "body")


def test_a_default_object_gets_its_members_defaults():
    assert body_for(members(a=OPTIONS | {"default": {}}), {}) == {"a": {"format": "json", "version": 2}}


def test_rules_across_properties_still_hold():
    schema = members(a=STRING, b=STRING) | {"dependentRequired": {"a": ["b"]}}
    assert fault(refused(body_for, schema, {"a": "x"})) == ("invalid_arguments", "b")


@pytest.mark.parametrize("schema", [{"type": "object"}, {"oneOf": [CAT, DOG]}, array(STRING), STRING])
def test_a_body_without_properties_of_its_own_is_one_argument(schema):
    assert list(tool(request_body=schema).signature.input_schema["properties"]) == ["body"]


def test_a_default_within_defaults_is_filled_at_any_depth(api, call):
    schema, expected = members(kind={"const": "deep"}), {"kind": "deep"}
    for _ in range(6):
        schema, expected = members(inner=schema | {"default": {}}), {"inner": expected}
    call(method="POST", request_body=schema)
    assert api.last.json == expected


def test_a_recursive_default_is_filled_once(api, call):
    node = members(left={"$ref": "#/$defs/node"}, right={"$ref": "#/$defs/node"}) | {"default": {}}
    call(method="POST", request_body=members(root={"$ref": "#/$defs/node"}) | {"$defs": {"node": node}})
    assert api.last.json == {"root": {"left": {}, "right": {}}}
