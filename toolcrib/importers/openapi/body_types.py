"""The media types that an operation offers for its body: how a tool would write each, and which is best."""

import re
from itertools import chain
from typing import Any, Literal, get_args

from toolcrib.caching import cached
from toolcrib.http.headers import parse_content_type
from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import as_dict, as_list, as_string, dicts_in
from toolcrib.importers.media import JSON, allows_json
from toolcrib.importers.openapi.references import References
from toolcrib.importers.openapi.repair import examples_of, is_file
from toolcrib.schema.keywords import Schema
from toolcrib.schema.references import group_members

# The best for a tool comes first.
Kind = Literal["json", "form", "multipart", "xml", "ndjson", "text", "file", "unsupported"]
Shape = Literal["any", "scalar", "array", "dictionary", "object"]

_TEXT = re.compile(r"^text/|[/+.-](xml|yaml|yml|toml|graphql|sql|javascript|json-seq|jwt|jose|sparql-\w+|n-triples)$")
_BINARY = re.compile(
    r"^(image|audio|video|font)/(?!svg)|^application/(x-)?(pdf|g?zip|tar|protobuf|msgpack)|octet-stream$"
)


def types_in(parts: list[Schema]) -> set[str]:
    """The types that these schemas declare, apart from null."""
    declared = (name for part in parts for name in as_list(part.get("type")) or [part.get("type")])
    return {as_string(name).lower() for name in declared} - {"", "null"}


class Offer:
    """One media type of a request body, with its schema."""

    def __init__(self, media_type: str, media: dict[str, Any], references: References) -> None:
        self.media_type, self.media, self._references = media_type.strip(), media, references
        self.schema = as_dict(media.get("schema"))
        self._essence = parse_content_type(media_type)[0]
        self.is_json_patch = self._essence.endswith("json-patch+json")

    @cached
    def parts(self) -> list[Schema]:
        return self._references.parts(self.schema)

    @cached
    def _every_part(self) -> list[Schema]:
        return self._references.all_parts(self.schema)

    @cached
    def shape(self) -> Shape:
        parts = self._every_part
        types = types_in(parts)
        if any(part.get("properties") for part in parts):
            return "object"
        if "array" in types or any("items" in part for part in parts):
            return "array"
        return "dictionary" if "object" in types else "scalar" if types else "any"

    @cached
    def is_file(self) -> bool:
        raw = not allows_json(self.media_type) or "*" in self.media_type
        return self.shape != "object" and any(is_file(part, raw) for part in self._every_part)

    @cached
    def example(self) -> Any:
        return next(iter(examples_of(self.media, self._references)), None)

    @property
    def is_empty(self) -> bool:
        """Whether the offer says nothing of what to send."""
        if self.is_file or self.example or any(part.get("additionalProperties") for part in self.parts):
            return False
        if self.kind == "json" and self.shape == "dictionary":
            return any("properties" in part for part in self.parts)
        return self.shape in ("any", "dictionary") or self.schema == {"type": "string"}

    @cached
    def members(self) -> dict[str, list[Any]]:
        """By name, all that the schema says of each property."""
        return group_members(part.get("properties") for part in self._every_part)

    @cached
    def has_files(self) -> bool:
        parts = self._references.all_parts(*chain.from_iterable(self.members.values()))
        parts += self._references.all_parts(*(part.get("items") for part in parts))
        return any(is_file(part, raw=True) for part in parts)

    @property
    def misdescribes_patch(self) -> bool:
        """Whether a JSON Patch is not a list of steps, or only takes objects as values, as .NET's generators say."""
        if self.shape != "array":
            return self.shape in ("any", "dictionary")
        steps = self._references.all_parts(*(part.get("items") for part in self.parts))
        values = group_members(step.get("properties") for step in steps).get("value", [])
        return any(value.get("type") == "object" and not value.get("properties") for value in dicts_in(values))

    @cached
    def kind(self) -> Kind:
        written_as, has_structure = body_format(self.media_type), self.shape in ("object", "array")
        if written_as == "multipart" or (written_as == "form" and self.has_files):
            return "multipart"
        if self._essence.startswith("multipart/"):
            return "unsupported"
        if written_as == "ndjson":
            return "ndjson"
        if self.is_file:
            return "file"
        if written_as == "form":
            return "form"
        if written_as == "xml":
            return "xml" if has_structure else "text"
        # JSON is also YAML, and some APIs take it as plain text.
        takes_json = self._essence == "text/plain" or self._essence.endswith("yaml")
        if allows_json(self.media_type) or (takes_json and self.shape == "object"):
            return "json"
        is_encoded = any(part.get("format") in ("byte", "base64") or "contentEncoding" in part for part in self.parts)
        is_text = _TEXT.search(self._essence) or (self.shape == "scalar" and not _BINARY.search(self._essence))
        return "text" if is_text or is_encoded else "file"

    def json_rank(self, method: str) -> int:
        """Among JSON types, those that fit the schema come first, and of those the one that is made for the method."""
        is_patch, is_list = method == "PATCH", self.shape == "array"
        if self.is_json_patch:
            return 3 if is_patch and is_list else 8
        if body_format(self.media_type) == "merge_patch":
            return 9 if is_list or not is_patch else 0 if self._essence == "application/merge-patch+json" else 1
        if self._essence == JSON:
            return 4 if is_list else 2
        return 7 if "*" in self._essence else 5 if allows_json(self.media_type) else 6


def best_offer(offers: list[Offer], method: str) -> Offer:
    if len(offers) == 1:
        return offers[0]
    # Frameworks list JSON beside multipart for the same fields, though only multipart can carry a file.
    uploads = [each for each in offers if each.kind == "multipart" and each.has_files]
    if uploads and all(each.has_files or each.shape != "object" for each in offers if each.kind == "json"):
        return uploads[0]
    return min(offers, key=lambda each: (get_args(Kind).index(each.kind), each.json_rank(method)))
