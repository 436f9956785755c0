"""Deciding for each value of a sample whether it is fixed, required or optional. None is dropped."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import paragraphs
from toolcrib.importers.drafts import object_schema
from toolcrib.importers.media import FILE
from toolcrib.importers.samples.request import Field, json_or_none
from toolcrib.importers.samples.values import argument_schema, example_of, shown, typed, types_of_text
from toolcrib.schema.keywords import IN_SAMPLE, Schema
from toolcrib.schema.resolved import ABSENT, type_of

# These keys choose the operation or its version. Few are listed, as a caller can never change a fixed value.
_SELECTOR = re.compile(r"(?i)api[-_.]?(version|ver)|action|jsonrpc|grant_type")
_VERSION = re.compile(r"(?i)(v|ver|version)=v?\d[\d.-]{0,10}")
_PROCEDURE = re.compile(r"(?i)method=[a-z]\w*(\.\w+)+")


class Arguments:
    """The properties of `request_params` or `request_body`, as they are added."""

    def __init__(self, secrets: list[str], all_optional: bool = False) -> None:
        self.properties: dict[str, Schema] = {}
        self._required: list[str] = []
        self._secrets, self._all_optional = secrets, all_optional

    def schema(self) -> Schema:
        return object_schema(self.properties, self._required)

    def add(self, field: Field, schema: Schema) -> None:
        """`schema` has the field's sample as its example, unless that is unknown or secret."""
        example = schema.get("examples", [ABSENT])[0]
        if description := paragraphs(field.description, schema.get("description")):
            schema["description"] = description
        if field.optional or self._all_optional:
            schema.pop("default", None)
            schema |= {} if field.optional else {IN_SAMPLE: True}
        elif field.fixed and example is not ABSENT:
            schema = constant(example) | {key: schema[key] for key in ("in", "contentMediaType") if key in schema}
        elif example == "":
            # A form cannot tell an empty input from an absent one, so this one is sent unless another is given.
            schema["default"] = ""
        elif "default" not in schema and "const" not in schema:
            self._required.append(field.key)
        self.properties[field.key] = schema

    def add_fields(self, fields: Iterable[Field], place: str = "", known: Mapping[str, Schema] = {}) -> None:
        """For values that are sent as text. `known` has the schemas that need no guessing."""
        placement = {"in": place} if place else {}
        by_key: dict[str, list[Field]] = {}
        for field in fields:
            by_key.setdefault(field.key, []).append(field)
        for key, repeats in by_key.items():
            schema = known.get(key) or self._schema_of(repeats, is_list=len(repeats) > 1 or key.endswith("[]"))
            description = paragraphs(*(each.description for each in repeats))
            fixed, optional = all(each.fixed for each in repeats), all(each.optional for each in repeats)
            self.add(Field(key, None, description, fixed=fixed, optional=optional), schema | placement)

    def _schema_of(self, repeats: list[Field], is_list: bool) -> Schema:
        first = repeats[0]
        part = {"contentMediaType": first.content_type} if first.content_type else {}
        if any(each.is_file for each in repeats):
            return {"type": "array", "items": FILE | part} if is_list else FILE | part
        if body_format(first.content_type) == "json" and not is_list:
            document = json_or_none(first.value or "")
            return ({} if document is None else argument_schema(document, first.key, self._secrets)) | part
        texts = ["{{secret}}" if each.secret else each.value or "" for each in repeats]
        value: Any = list(map(typed, texts)) if is_list else typed(texts[0])
        schema: Schema = {"type": types_of_text(texts)}
        schema = {"type": "array", "items": schema} if is_list else schema
        return schema | part | shown(value, example_of(value, first.key, self._secrets))


def constant(value: Any) -> Schema:
    return {"type": type_of(value), "const": value}


def fix_selectors(fields: list[Field], in_query: bool) -> None:
    """Mark the fields that say which operation is meant. In a body, `version` alone is a record's own."""
    keys = {field.key.lower() for field in fields}
    for field in fields:
        pair = f"{field.key}={field.value}"
        is_version = _VERSION.fullmatch(pair) and (in_query or "action" in keys)
        is_procedure = _PROCEDURE.fullmatch(pair) or (field.key == "method" and "jsonrpc" in keys)
        if field.value and (_SELECTOR.fullmatch(field.key) or is_version or is_procedure):
            field.fixed = True
