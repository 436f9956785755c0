"""The schema and the Content-Type of a sample's body."""

import re
from dataclasses import replace

from toolcrib.errors import Refusal
from toolcrib.http.headers import parse_content_type
from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import as_dict
from toolcrib.importers.drafts import Draft
from toolcrib.importers.media import FILE, JSON, MULTIPART
from toolcrib.importers.messages import text_body
from toolcrib.importers.samples.arguments import Arguments, fix_selectors
from toolcrib.importers.samples.graphql import graphql_properties
from toolcrib.importers.samples.request import Field, Sample, json_or_none, read_json, read_pairs
from toolcrib.importers.samples.values import UNQUOTED, VARIABLE, argument_schema, example_of, shown, with_nulls
from toolcrib.importers.samples.xmlbody import xml_schema
from toolcrib.messages import Text
from toolcrib.schema.keywords import Schema
from toolcrib.schema.resolved import ABSENT

_FORM_START = re.compile(r'[^\s=<{,"]+=')
# Unlike a bare object, a choice is a required argument.
_ANY_JSON = {"anyOf": [{"type": "object"}, {"type": "array"}]}


class Body:
    """A sample's body, split into `members` if it is a form or a JSON object. Credentials are taken from those."""

    def __init__(self, sample: Sample, draft: Draft) -> None:
        self._sample, self._draft = sample, draft
        self._text, self._document = sample.text, ABSENT
        self.members = sample.form
        written = [each.value or "" for each in sample.headers if each.key.lower() == "content-type"]
        sample.headers = [each for each in sample.headers if each.key.lower() != "content-type"]
        is_declared = bool(written) and not VARIABLE.search(written[-1])
        self.content_type = written[-1] if is_declared else sample.content_type
        if sample.form and body_format(self.content_type) not in ("form", "multipart"):
            self.content_type = sample.content_type
        if self._text:
            self._split_text(is_declared)
        if body_format(self.content_type) == "multipart" and not self._text:
            # Each call makes its own boundary.
            self.content_type = MULTIPART if self.members else ""

    def schema(self, credentials: dict[str, Schema], needs_object: bool) -> Schema | None:
        """`credentials` are properties to add. With `needs_object`, the tool's `auth` is sent as a member."""
        if self._sample.is_file:
            return dict(FILE)
        if self.members or credentials or needs_object:
            arguments = self._arguments()
            arguments.properties |= credentials
            return arguments.schema()
        if self._document is not ABSENT:
            return self._json_schema()
        return self._text_schema() if self._text else None

    def _split_text(self, is_declared: bool) -> None:
        text, written_as = self._text, body_format(self.content_type)
        if written_as == "multipart":
            self.members = _read_parts(text)
        elif written_as == "form" and _FORM_START.match(text):
            pairs = read_pairs(text, parse_content_type(self.content_type)[1].codec_info.name)
            self.members = pairs if all(each.is_text for each in pairs) else []
        elif written_as in ("json", "merge_patch"):
            self._read_json()
        # Under the type of a form, XML or NDJSON, a tool would not write an object as plain JSON.
        elif (written_as == "other" or not is_declared) and isinstance(json_or_none(text), dict | list):
            self._read_json()
            if not is_declared:
                self._change_type(JSON)
        if self.members:
            self._text = ""

    def _read_json(self) -> None:
        try:
            self._document = read_json(self._text)
        except Refusal as refusal:
            if all(isinstance(json_or_none(line), dict) for line in self._text.split("\n") if line.strip()):
                self._change_type("application/x-ndjson")
            else:
                cause = refusal.details[0].message
                self._draft.warn(Text("The body is not valid JSON, so its shape is unknown. %(cause)s", cause=cause))
                self._document = UNQUOTED
        for key, value in as_dict(self._document).items():
            known = self._sample.members.get(key, Field(key, None))
            self.members.append(replace(known, value=value.removeprefix(UNQUOTED) if isinstance(value, str) else None))

    def _change_type(self, content_type: str) -> None:
        self.content_type = content_type
        self._draft.warn(Text("The body is sent as %(type)s, although the sample does not say so.", type=content_type))

    def _arguments(self) -> Arguments:
        secrets = self._draft.secrets
        # A PATCH changes only what it is given.
        is_patch = self._sample.method == "PATCH"
        arguments = Arguments(secrets, all_optional=is_patch)
        values = as_dict(self._document) or {each.key: each.value or "" for each in self.members}
        special = graphql_properties(values, self._draft)
        fix_selectors(self.members, in_query=False)
        if self._document is ABSENT:
            arguments.add_fields(self.members, known=special)
            return arguments
        for member in self.members:
            value = "{{secret}}" if member.secret else values[member.key]
            schema = special.pop(member.key, {}) or argument_schema(value, member.key, secrets)
            arguments.add(member, with_nulls(schema) if is_patch else schema)
        for key, schema in special.items():
            arguments.add(Field(key, None), schema)
        return arguments

    def _json_schema(self) -> Schema:
        if self._document == {}:
            return {"type": "object", "default": {}}
        schema = argument_schema(self._document, "", self._draft.secrets)
        return schema if "type" in schema else dict(_ANY_JSON)

    def _text_schema(self) -> Schema:
        text, draft = self._text, self._draft
        is_graphql = parse_content_type(self.content_type)[0] == "application/graphql"
        if is_graphql and (query := graphql_properties({"query": text}, draft).get("query")):
            return query
        if body_format(self.content_type) == "xml" and (schema := xml_schema(text, draft)):
            return schema
        draft.warn(text_body(self.content_type))
        types = ["string", "array"] if body_format(self.content_type) == "ndjson" else "string"
        return {"type": types} | shown(text, example_of(text, "", draft.secrets))


def _read_parts(text: str) -> list[Field]:
    """Browsers copy a multipart body as it was sent, but without the content of its files.

    The `email` package is not used, as it takes quadratic time for a long header.
    """
    boundary = re.match(r"--\S{1,70}", text)
    fields = []
    for part in re.split(r"\r?\n" + re.escape(boundary[0]), text) if boundary else []:
        head, *value = re.split(r"\r?\n\r?\n", part, maxsplit=1)
        if name := re.search(r'\bname="([^"]*)"', head):
            content_type = match[1].strip() if (match := re.search(r"(?im)^content-type:(.*)", head)) else ""
            is_file = "filename=" in head
            fields.append(
                Field(name[1], None if is_file else "".join(value), is_file=is_file, content_type=content_type)
            )
    return fields
