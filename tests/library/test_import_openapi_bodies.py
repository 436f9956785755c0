"""What an imported operation sends as its body: files, parts, XML, lines, patches and subtypes."""

from xml.etree.ElementTree import canonicalize

import pytest

from tests.library.helpers import INTEGER, STRING, array, members, refused
from tests.library.importing import arguments, only, openapi, posting, read, ref
from tests.library.test_bodies import parts

FILE = {"type": "string", "format": "binary"}
MULTIPART, FORM, JSON = "multipart/form-data", "application/x-www-form-urlencoded", "application/json"
MERGE, JSON_PATCH = "application/merge-patch+json", "application/json-patch+json"
BYTES, BASE64 = b"\x89\x00\xff", "iQD/"
OBJECT = {"type": "object"}


def offering(content, method="post", **body):
    content = {media_type: {"schema": schema} for media_type, schema in content.items()}
    return openapi({"/x": {method: {"requestBody": {"content": content, **body}}}})


def swagger(parameters, consumes=None, method="post", **more):
    return {"swagger": "2.0", "paths": {"/x": {method: {"parameters": parameters, "consumes": consumes}}}, **more}


def in_3_1(description):
    return description | {"openapi": "3.1.0"}


@pytest.fixture
def send(api, call):
    def run(description, given):
        call(given, **only(description, api.url).definition)
        return api.last

    return run


def parts_of(sent):
    """The name, whether it is a file, the type and the content of each part."""
    return [(name, bool(filename), *rest) for name, filename, *rest in parts(sent)]


@pytest.mark.parametrize(
    "description",
    [
        posting(members(f=FILE), None, MULTIPART),
        posting(members(f=FILE), None, FORM),
        posting({"allOf": [ref("Up")]}, {"Up": members(f={"allOf": [ref("F")]}), "F": FILE}, MULTIPART),
        posting(members(f={"type": "file"}), None, MULTIPART),
        in_3_1(posting(members(f={"anyOf": [FILE, {"type": "null"}]}), None, MULTIPART)),
        in_3_1(posting(members(f=STRING | {"contentMediaType": "application/octet-stream"}), None, MULTIPART)),
        in_3_1(posting(members(f={"description": "A scan."}), None, MULTIPART)),
        offering(dict.fromkeys([JSON, FORM, MULTIPART], members(f=FILE))),
        swagger([{"name": "f", "in": "formData", "type": "file"}]),
        swagger([{"name": "f", "in": "formData", "type": "file"}], [FORM, MULTIPART]),
        swagger([{"name": "f", "in": "body", "schema": FILE}], [MULTIPART]),
    ],
)
def test_each_spelling_of_a_file_is_a_file_part(send, description):
    assert parts_of(send(description, {"f": BASE64})) == [("f", True, "application/octet-stream", BYTES)]


@pytest.mark.parametrize("items", [FILE, ref("F"), {}])
def test_a_list_of_files_has_a_part_for_each(send, items):
    description = posting(members(f=array(items)), {"F": FILE}, MULTIPART, encoding={"f": {"contentType": "image/png"}})
    assert parts_of(send(description, {"f": [BASE64, BASE64]})) == [("f", True, "image/png", BYTES)] * 2


def test_parts_have_their_stated_or_default_types(send):
    schema = members(
        a=ref("A"), b=array(ref("A")), c=STRING, d=INTEGER, e=ref("A"), f={"contentMediaType": "image/png"}
    )
    encoding = {"c": {"contentType": "text/csv"}, "e": {"contentType": "application/xml"}}
    description = posting(schema, {"A": members(n=INTEGER)}, MULTIPART, encoding=encoding)
    given = {"a": {"n": 1}, "b": [{"n": 2}, {"n": 3}], "c": "x,y", "d": 4, "e": {"n": 5}, "f": BASE64}
    *fields, xml, file = parts_of(send(description, given))
    assert fields == [
        ("a", False, JSON, b'{"n":1}'),
        ("b", False, JSON, b'{"n":2}'),
        ("b", False, JSON, b'{"n":3}'),
        ("c", False, "text/csv", b"x,y"),
        ("d", False, None, b"4"),
    ]
    assert (xml[2], canonicalize(xml[3].decode())) == ("application/xml", "<e><n>5</n></e>")
    assert file == ("f", True, "image/png", BYTES)


def test_a_part_in_base64_stays_text(send):
    schema = members(f=STRING | {"contentMediaType": "image/png", "contentEncoding": "base64"})
    [(_, is_file, _, content)] = parts_of(send(in_3_1(posting(schema, None, MULTIPART)), {"f": BASE64}))
    assert (is_file, content) == (False, BASE64.encode())


@pytest.mark.parametrize(
    ("description", "content_type"),
    [
        (offering({"application/octet-stream": FILE}), "application/octet-stream"),
        (offering({"application/octet-stream": None}), "application/octet-stream"),
        (offering({"application/pdf": STRING}), "application/pdf"),
        (offering({"application/vnd.ms-excel": None}), "application/vnd.ms-excel"),
        (offering({"text/csv": FILE}), "text/csv"),
        (offering({"image/png": FILE, "image/jpeg": FILE}), "image/jpeg"),
        (offering({"image/*": None}), "image/jpeg"),
        (offering({"*/*": FILE}), "image/jpeg"),
        (posting(ref("F"), {"F": {"contentMediaType": "image/png"}}, "image/png"), "image/png"),
        (swagger([{"name": "b", "in": "body", "schema": {"type": "file"}}]), "image/jpeg"),
    ],
)
def test_a_file_may_be_the_whole_body(send, description, content_type):
    sent = send(description, {"body": {"filename": "a.jpg", "content": BASE64}})
    assert (sent.body, sent.headers["Content-Type"]) == (BYTES, content_type)


def test_other_multipart_types_are_skipped():
    assert "multipart/related" in read(offering({"multipart/related": members(a=FILE)})).skipped[0].reason


def test_xml_is_written_from_its_schema(send):
    order = members(id=INTEGER | {"xml": {"attribute": True}}, lines=array(ref("Line")) | {"xml": {"wrapped": True}})
    schemas = {"Order": {"allOf": [order]}, "Line": members(sku=ref("Sku")) | {"xml": {"name": "line"}}}
    schemas["Sku"] = STRING | {"xml": {"name": "SKU"}}
    given = {"id": 7, "lines": [{"sku": "a&b"}]}
    sent = send(posting(ref("Order"), schemas, "application/xml"), given)
    assert canonicalize(sent.body.decode()) == '<Order id="7"><lines><line><SKU>a&amp;b</SKU></line></lines></Order>'
    assert "xml" not in str(only(posting(ref("Order"), schemas)).definition)


def test_xml_without_a_root_name_is_text_whose_shape_is_shown():
    body = only(posting(members(guest=STRING), None, "text/xml")).definition["request_body"]
    assert (body["type"], "guest" in body["description"]) == ("string", True)


@pytest.mark.parametrize("given", [[{"n": 1}, {"n": 2}], '{"n":1}\n{"n":2}'])
@pytest.mark.parametrize(
    "media",
    [
        {},
        {"schema": FILE},
        {"schema": STRING},
        {"schema": array(OBJECT)},
        {"schema": OBJECT},
        {"itemSchema": members(n=INTEGER)},
    ],
)
def test_json_lines_are_a_list_or_text(send, media, given):
    description = openapi({"/x": {"post": {"requestBody": {"content": {"application/jsonl": media}}}}})
    assert send(description, {"body": given}).body == b'{"n":1}\n{"n":2}\n'


@pytest.mark.parametrize(
    ("method", "content", "chosen"),
    [
        ("patch", dict.fromkeys([JSON_PATCH, "application/strategic-merge-patch+json", MERGE], OBJECT), MERGE),
        ("patch", dict.fromkeys([JSON_PATCH, "application/apply-patch+yaml", MERGE], OBJECT), MERGE),
        ("patch", {JSON_PATCH: array(OBJECT), MERGE: OBJECT}, MERGE),
        ("patch", dict.fromkeys([MERGE, JSON, JSON_PATCH], array(OBJECT)), JSON_PATCH),
        ("patch", dict.fromkeys([JSON_PATCH, "text/json", JSON], OBJECT), None),
        ("post", dict.fromkeys([JSON_PATCH, "application/*+json", JSON], array(OBJECT)), None),
    ],
)
def test_the_patch_type_fits_the_schema(method, content, chosen):
    assert only(offering(content, method)).definition["headers"].get("Content-Type") == chosen


@pytest.mark.parametrize("schema", [OBJECT, array(members(op=STRING, path=STRING, value=OBJECT))])
def test_a_json_patch_is_a_list_of_any_steps_whatever_its_schema_says(send, schema):
    steps = [{"op": "add", "path": "/a", "value": None}, {"op": "add", "path": "/b", "value": "text"}]
    assert send(offering({JSON_PATCH: schema}, "patch"), {"body": steps}).json == steps


@pytest.mark.parametrize("method", ["get", "head", "delete"])
@pytest.mark.parametrize("content", [{MULTIPART: members()}, {JSON: members()}, {FORM: OBJECT}, {"text/plain": STRING}])
def test_a_leftover_body_type_is_dropped(method, content):
    definition = only(offering(content, method)).definition
    assert (definition.get("request_body"), definition["headers"]) == (None, {})


def test_a_get_keeps_a_body_that_says_something(send):
    assert send(offering({JSON: members(q=STRING)}, "get"), {"q": "a"}).json == {"q": "a"}


@pytest.mark.parametrize("schema", [None, OBJECT, members(), members(id=INTEGER | {"readOnly": True})])
def test_a_required_object_is_sent_even_if_the_caller_has_nothing_to_say(send, schema):
    assert send(offering({JSON: schema}, required=True), {}).body == b"{}"


def test_a_free_form_object_keeps_its_example():
    assert only(posting(members(), example={"guest": "Ann"})).definition["request_body"]["examples"] == [
        {"guest": "Ann"}
    ]


def test_a_tool_that_sends_json_says_that_it_cannot_upload():
    [warning] = only(offering({JSON: members(a=OBJECT), MULTIPART: members(f=FILE)})).warnings
    assert "upload files" in warning


def test_an_encoding_that_cannot_be_kept_is_named():
    union = {"oneOf": [members(a=OBJECT), members(b=STRING)]}
    [warning] = only(posting(union, None, FORM, encoding={"a": {"style": "deepObject"}})).warnings
    assert "encoding: a" in warning


def test_swagger_may_give_the_body_type_as_a_header(send):
    header = {"name": "Content-Type", "in": "header", "type": "string", "enum": [MERGE]}
    description = swagger([header, {"name": "b", "in": "body", "schema": members(a=STRING)}])
    assert send(description, {"a": "b"}).headers["Content-Type"] == MERGE


def payments(discriminator, **card):
    return {
        "Payment": members(method=STRING) | {"discriminator": discriminator},
        "Card": {"allOf": [ref("Payment"), members(last4=INTEGER)], **card},
        "Bank": {"allOf": [ref("Payment"), members(iban=STRING)]},
        "Sepa": {"allOf": [ref("Bank"), members(mandate=STRING)]},
    }


MAPPED = payments({"propertyName": "method", "mapping": {"card": ref("Card")["$ref"], "bank": "Bank"}})


@pytest.mark.parametrize("schemas", [MAPPED, payments("method", **{"x-ms-discriminator-value": "card"})])
@pytest.mark.parametrize(
    ("schema", "wrap"),
    [
        (ref("Payment"), lambda value: value),
        ({"allOf": [ref("Payment")], "description": "How."}, lambda value: value),
        (array(members(by=ref("Payment"))), lambda value: [{"by": value}]),
        ({"oneOf": [ref("Card"), ref("Bank")]}, lambda value: value),
    ],
)
def test_a_parent_may_be_any_subtype_and_needs_its_tag(send, schemas, schema, wrap):
    description, card = posting(schema, schemas), {"method": "card", "last4": 1234}
    assert send(description, {"body": wrap(card)}).json == wrap(card)
    assert all(name in str(only(description).definition) for name in ("last4", "iban", "mandate", "'card'"))
    assert refused(send, description, {"body": wrap({"last4": 1234})}).code == "invalid_arguments"


def test_a_mapping_decides_which_tags_there_are(send):
    description = posting(ref("Payment"), MAPPED)
    assert send(description, {"body": {"method": "Sepa", "mandate": "m"}}).json == {"method": "Sepa", "mandate": "m"}
    for value in ({"method": "cash"}, {"method": "card", "last4": "x"}):
        assert refused(send, description, {"body": value}).code == "invalid_arguments"


def test_the_tag_of_a_known_subtype_is_filled_in(send):
    assert send(posting(ref("Card"), MAPPED), {"last4": 1}).json == {"method": "card", "last4": 1}
    assert send(posting(members(a=ref("Card")), MAPPED), {"a": {}}).json == {"a": {"method": "card"}}


def test_a_name_is_only_suggested_as_a_tag(send):
    description = posting(ref("Card"), payments({"propertyName": "method"}))
    assert arguments(only(description), "request_body")["method"]["examples"] == ["Card"]
    assert send(description, {"method": "CARD"}).json == {"method": "CARD"}


def test_a_union_needs_its_tag_unless_it_has_a_default(send):
    schemas = {"Disc": members(form={"const": "disc"}, radius=INTEGER), "Box": members(side=INTEGER)}
    union = {"oneOf": [ref("Disc"), ref("Box")], "discriminator": {"propertyName": "form", "mapping": {"box": "Box"}}}
    description = posting(members(shape=union), schemas)
    assert send(description, {"shape": {"form": "box", "side": "2"}}).json == {"shape": {"form": "box", "side": 2}}
    assert "shape.form: Required" in refused(send, description, {"shape": {"radius": 2}}).message
    union["discriminator"]["defaultMapping"] = "Box"
    assert send(description, {"shape": {"side": 2}}).json == {"shape": {"side": 2}}


def test_a_subtype_may_hold_its_parent(send):
    schemas = MAPPED | {"Split": {"allOf": [ref("Payment"), members(parts=array(ref("Payment")))]}}
    split = {"method": "Split", "parts": [{"method": "card", "last4": 1}]}
    assert send(posting(ref("Payment"), schemas), {"body": split}).json == split


@pytest.mark.parametrize("schema", [ref("Payment"), array(ref("Payment"))])
def test_a_closed_parent_still_takes_the_properties_of_its_subtypes(send, schema):
    closed, card = {"additionalProperties": False}, {"method": "card", "last4": 1}
    schemas = MAPPED | {"Payment": MAPPED["Payment"] | closed}
    schemas["Card"] = {"allOf": [ref("Payment"), members(last4=INTEGER) | closed]}
    body = [card] if "items" in schema else card
    assert send(posting(schema, schemas), {"body": body}).json == body


def test_a_huge_family_is_left_open_with_a_warning(send):
    schemas = {f"S{n}": {"allOf": [ref("Base"), members(a=ref("Base"))]} for n in range(3000)}
    mapping = {"propertyName": "kind", "mapping": {name.lower(): name for name in schemas}}
    description = posting(ref("Base"), schemas | {"Base": members(kind=STRING) | {"discriminator": mapping}})
    assert send(description, {"kind": "s7", "a": {}}).json == {"kind": "s7", "a": {}}
    description["paths"] = {f"/{n}": posting(ref(f"S{n}"))["paths"]["/x"] for n in range(100)}
    assert ["too large" in tool.warnings[0] for tool in read(description).operations] == [True] * 100
