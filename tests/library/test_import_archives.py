"""A description in several files, uploaded as a ZIP."""

import io
import json
import random
import zipfile

import pytest

from tests.library.helpers import INTEGER, STRING, URL, members, refused
from tests.library.importing import arguments, openapi, posting
from toolcrib.errors import Refusal
from toolcrib.importers import read_description
from toolcrib.importers.archives import MAX_FILES, MAX_UNPACKED_BYTES

ROOT = openapi({"/a": {"get": {}}})
OTHER = openapi({"/b": {"get": {}}})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str | bytes) else json.dumps(content))
    return buffer.getvalue()


def names(files):
    return [tool.name for tool in read_description(zipped(files)).operations]


@pytest.mark.parametrize(("top", "slash"), [("", "/"), ("api-main/", "/"), ("api/", "\\"), ("./", "/")])
def test_references_are_relative_to_the_file_that_has_them(api, call, top, slash):
    body = {"content": {"application/json": {"schema": {"$ref": "../my%20schemas/宠物.json"}}}}
    files = {
        "spec.yml": openapi({"$ref": "paths/index.yaml"}, {"Id": INTEGER}),
        "paths/index.yaml": "/pets: {$ref: ./pets.yaml}",
        "paths/pets.yaml": {"post": {"parameters": [{"$ref": "../common.yaml#/Limit"}], "requestBody": body}},
        "common.yaml": "Limit: {name: limit, in: query, schema: {$ref: '#/Count'}}\nCount: {type: integer}",
        "my schemas/宠物.json": members(id={"$ref": "../spec.yml#/components/schemas/Id"}, mother={"$ref": "#"}),
        "__MACOSX/._spec.yml": b"\x00\x05\x16\x07 openapi: 3",
        "chart/values.yaml": "a: {{ b }}",
        "logo.png": b"\x89PNG",
    }
    content = zipped({(top + name).replace("/", slash): each for name, each in files.items()})
    [tool] = read_description(content, api.url).operations
    call({"limit": "5", "id": "1", "mother": {"id": "2"}}, **tool.definition)
    assert (tool.warnings, api.last.target, api.last.json) == ([], "/pets?limit=5", {"id": 1, "mother": {"id": 2}})


def test_a_discriminator_may_map_to_files(api, call):
    mapping = {"propertyName": "kind", "mapping": {"cat": "cat.yaml"}}
    files = {
        "openapi.json": posting({"$ref": "s/pet.yaml"}),
        "s/pet.yaml": members(kind=STRING) | {"discriminator": mapping},
        "s/cat.yaml": {"allOf": [{"$ref": "pet.yaml"}, members(lives=INTEGER)]},
    }
    [tool] = read_description(zipped(files), api.url).operations
    call({"body": {"kind": "cat", "lives": "9"}}, **tool.definition)
    assert api.last.json == {"kind": "cat", "lives": 9}


def test_nothing_outside_the_archive_is_read(api, tmp_path):
    (outside := tmp_path / "a.json").write_text(json.dumps(STRING))
    targets = [str(outside), outside.as_uri(), "../" * 20 + str(outside), api.url + "/a.json", "b.json"]
    root = posting(members(**{f"p{n}": {"$ref": each} for n, each in enumerate(targets)}))
    [tool] = read_description(zipped({"openapi.json": root, "a.json": STRING}), URL).operations
    assert (list(arguments(tool, "request_body").values()), len(tool.warnings), api.seen) == ([{}] * 5, 5, [])


@pytest.mark.parametrize(
    "files",
    [
        {"swagger.json": ROOT, "swagger.yaml": ROOT},
        {"top/openapi.yaml": ROOT, "top/old.yaml": OTHER, "top/examples/openapi.yaml": OTHER},
        {"api.yaml": ROOT, "common.yaml": openapi({})},
        {"api.yaml": openapi({"/a": {"$ref": "b.yaml#/paths/~1b"}}), "b.yaml": OTHER},
    ],
)
def test_the_root_file_is_found(files):
    assert names(files) == ["get_a"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({}), "no root file"),
        (zipped({"pet.yaml": STRING}), "no root file"),
        (zipped({"v1/openapi.yaml": ROOT, "v2/openapi.yaml": OTHER}), "v1/openapi.yaml, v2/openapi.yaml"),
        (zipped({"a.yaml": ROOT, "b.yaml": OTHER}), "several root files"),
        (zipped({"a.yaml": "openapi: 3.0.0\n paths: 1"}), "a.yaml: Line 2"),
        (zipped({"a.yaml": posting({"$ref": "b.json"}), "b.json": "{,"}), "b.json: Line 1"),
        (zipped({"a.yaml": ROOT})[:-30], "cannot be read"),
        (zipped({"a.yaml": ROOT}, zipfile.ZIP_BZIP2), "usual compression"),
    ],
    ids=range(8),
)
def test_a_bad_archive_is_refused_with_its_cause(content, cause):
    assert cause in refused(read_description, content).message


def test_limits_hold_for_all_the_files_together():
    aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(16))
    for more in (
        {f"{n}.yaml": " " * (MAX_UNPACKED_BYTES // 2) for n in range(2)},
        dict.fromkeys(map(str, range(MAX_FILES)), ""),
        {f"{n}.yaml": aliases for n in range(10)},
    ):
        assert refused(names, {"openapi.yaml": ROOT} | more).code == "too_large"
    assert names({"openapi.yaml": ROOT, "film.mp4": " " * (MAX_UNPACKED_BYTES + 1)}) == ["get_a"]


def test_a_damaged_archive_is_read_rightly_or_refused():
    whole, chance = zipped({"openapi.yaml": ROOT}), random.Random(1)
    for _ in range(500):
        damaged = bytearray(whole)
        damaged[chance.randrange(4, len(whole))] = chance.randrange(256)
        try:
            outcome = read_description(bytes(damaged)).operations[0].name
        except Refusal as refusal:
            outcome = refusal.code
        assert outcome in ("get_a", "invalid_config", "too_large")
