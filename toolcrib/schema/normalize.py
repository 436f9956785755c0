"""Turning JSON Schema as people write it into standard 2020-12, with every reference checked and local."""

from typing import Any
from urllib.parse import unquote

import jsonschema_rs

from toolcrib import jsontext
from toolcrib.messages import Text, excerpt
from toolcrib.names import Namer, ascii_name
from toolcrib.redaction import MASK
from toolcrib.schema.errors import circular_references, schema_error
from toolcrib.schema.keywords import (
    DEFS,
    SAME_VALUE,
    SECRET_AT,
    TYPES,
    Path,
    Schema,
)
from toolcrib.schema.references import follow_pointer
from toolcrib.schema.spellings import KEPT, is_binary, marked_required, standard_keywords, typed_value
from toolcrib.schema.subschemas import children, map_children
from toolcrib.schema.validator import compile_validator

# How many schemas may apply to one value. References can double that number at each step.
MAX_EXPANSION = 5000

_REPEATING = {"items", "additionalProperties", "patternProperties"}
_PLAIN = {"type", "title", "description", "format", "examples"}


class Normalizer:
    """Rewrites the schemas of one tool as standard JSON Schema, and collects the targets of their `$ref`s in `defs`."""

    def __init__(self) -> None:
        self.defs: dict[str, Any] = {}
        # Each standardised schema that has a default, with the place where its author wrote it.
        self.defaults: list[tuple[Path, Schema]] = []
        self.has_secrets = self.has_files = False
        # The longest text of a schema that a request can repeat for each item of a list, such as a property's name.
        self.longest_label = 0
        # Whether a const or a default may be filled in many times in one call.
        self.fills_repeat = False
        self.patterns: list[Any] = []
        # How many schemas there are, counting each one wherever a reference brings it in.
        self.expanded = 0
        self._namer = Namer()
        self._sources: dict[str, Path] = {}
        self._names: dict[Path, str] = {}
        self._waiting: list[tuple[str, Any]] = []
        self._composed: list[tuple[Schema, Path]] = []
        self._sizes: dict[str, int | None] = {}

    def add(self, part: str, document: Schema) -> Schema:
        """Return the standard form of one root schema. `part` names it in errors, such as "request_body"."""
        if not document.keys() & (KEPT - {"title", "description", "format"}) or isinstance(document.get("type"), dict):
            raise schema_error((part,), Text('Must be a JSON Schema, such as {"type": "object", "properties": {...}}.'))
        standard: Schema = self._standard({**document, "nullable": None}, (part,), document)
        names = []
        while self._waiting:
            name, target = self._waiting.pop()
            self.defs[name] = self._standard(target, self._sources[name], document)
            names.append(name)
        for name in names:
            self._count_applied({"$ref": DEFS + name}, self._sources[name], 0)
        while self._composed:
            schema, path = self._composed.pop()
            self.expanded += self._count_applied(schema, path, 0) if self.defs else 0
        return standard

    def check(self, parts: dict[str, Schema]) -> None:
        """Refuse whatever the meta-schema or the regular expression engine refuses."""
        try:
            compile_validator({"properties": parts, "$defs": self.defs})
        except jsonschema_rs.ValidationError as error:
            where = tuple(error.instance_path)
            path = self._sources[str(where[1])] + where[2:] if where[:1] == ("$defs",) else where[1:]
            if path[-1:] == ("pattern",):
                raise schema_error(path, Text("Not a valid regular expression.")) from None
            raise schema_error(
                path, Text("Not valid JSON Schema: %(cause)s.", cause=excerpt(error.message, 200))
            ) from None

    def _standard(self, written: Any, path: Path, document: Schema) -> Any:
        if isinstance(written, bool):
            return written
        if not isinstance(written, dict):
            raise schema_error(path, Text('Must be a schema, such as {"type": "string"}.'))
        self.expanded += 1
        self.longest_label = max(self.longest_label, len(str(path[-1])))
        # Most schemas of a large tool are like this, and standard as they are.
        if written.keys() <= _PLAIN and written.get("type") in TYPES and None not in written.values():
            self.has_files |= is_binary(written)
            return dict(written)
        own = standard_keywords(written, path)
        self.has_files |= is_binary(own)
        if "xml" in own:
            self.longest_label = max(self.longest_label, len(str(own["xml"])) + len(str(path[-1])))
        if "const" in own or "default" in own:
            # A reference may make any schema that of a list's items.
            self.fills_repeat |= bool(self._names) or not _REPEATING.isdisjoint(path)
        for keyword in ("const", "default"):
            if written.get(keyword) == MASK:
                self.has_secrets = True
                # An argument cannot override a credential, so even a default is fixed.
                sent_as = {key: own[key] for key in ("in", "xml", "contentMediaType") if key in own}
                return {"const": MASK, **sent_as, SECRET_AT: [*path, keyword]}
        schema = map_children(own, lambda child, keys: self._standard(child, path + keys, document))
        if "$ref" in schema:
            schema["$ref"] = DEFS + self._name_of_reference(schema["$ref"], (*path, "$ref"), document)
        for keyword in ("$defs", "definitions"):
            # Unused definitions are checked too, as they may hold a reference to another document.
            if isinstance(written.get(keyword), dict):
                for name, target in written[keyword].items():
                    self._add_definition((*path, keyword, name), target)
        flagged = marked_required(own, typed_value)
        if flagged and isinstance(listed := schema.get("required", []), list):
            schema["required"] = listed + [name for name in flagged if name not in listed]
        if "$ref" in schema or not SAME_VALUE.isdisjoint(schema):
            self._composed.append((schema, path))
        if "pattern" in schema:
            self.patterns.append(schema["pattern"])
        if isinstance(schema.get("patternProperties"), dict):
            self.patterns += schema["patternProperties"]
        if "default" in schema:
            self.defaults.append((path, schema))
        return schema

    def _name_of_reference(self, reference: Any, path: Path, document: Schema) -> str:
        if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
            raise schema_error(path, Text('Only a reference inside this schema, such as "#/$defs/name", is followed.'))
        try:
            keys, target = follow_pointer(document, unquote(reference))
        except LookupError:
            raise schema_error(path, Text("Nothing in this schema is at that reference.")) from None
        return self._add_definition((path[0], *keys), target)

    def _add_definition(self, source: Path, target: Any) -> str:
        if source not in self._names:
            name = self._names[source] = self._namer.unique(ascii_name(str(source[-1]), "item"), self._sources)
            self._sources[name] = source
            self._waiting.append((name, target))
        return self._names[source]

    def _count_applied(self, schema: Any, path: Path, depth: int) -> int:
        """Count the schemas that apply to one value. Refuse references that loop without reaching a member or item."""
        if not isinstance(schema, dict):
            return 1
        if depth > jsontext.MAX_DEPTH:
            raise schema_error(path, jsontext.too_deep())
        size = 1
        if not SAME_VALUE.isdisjoint(schema):
            same_value = (child for keys, child in children(schema) if keys[0] in SAME_VALUE)
            size += sum(self._count_applied(child, path, depth + 1) for child in same_value)
        if "$ref" in schema:
            name = schema["$ref"].removeprefix(DEFS)
            if name not in self._sizes:
                self._sizes[name] = None
                self._sizes[name] = self._count_applied(self.defs[name], path, depth + 1)
            if (referred := self._sizes[name]) is None:
                raise schema_error(path, circular_references())
            size += referred
        if size > MAX_EXPANSION:
            raise schema_error(
                path, Text("References expand to more than %(limit)s schemas here.", limit=MAX_EXPANSION)
            )
        return size
