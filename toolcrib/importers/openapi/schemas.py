"""Turning a description's schemas into a tool's: for requests only, and with just the definitions that it uses."""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from toolcrib import jsontext
from toolcrib.importers.coerce import as_dict, as_flag, as_list, as_string, dicts_in, unique_strings
from toolcrib.importers.drafts import MAX_NESTING, Draft
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.discriminators import Discriminators, Subtypes, has_union, tag_name
from toolcrib.importers.openapi.references import References, name_in, not_in_file
from toolcrib.importers.openapi.repair import (
    LEFT_OUT,
    as_file,
    is_file,
    is_usable_pattern,
    repair_keywords,
    without_secret_examples,
)
from toolcrib.messages import Text, excerpt
from toolcrib.names import ascii_name
from toolcrib.schema.keywords import DEFS, SUBSCHEMAS, UNIONS, Schema
from toolcrib.schema.spellings import marked_required
from toolcrib.secrets.detect import is_credential, is_credential_property

# A referenced schema of up to this many characters, with no subschemas, is copied in place of its `$ref`.
MAX_INLINED = 400
MAX_SUBTYPES = 300
MAX_OUTLINE = 2000

_NESTING = (SUBSCHEMAS.keys() - LEFT_OUT) | {"$ref"}
_ONE = [keyword for keyword, holds in SUBSCHEMAS.items() if holds == "one" and keyword in _NESTING]
_MAPS = [keyword for keyword, holds in SUBSCHEMAS.items() if holds == "map"]
_INHERITING = {"$ref", "allOf", "discriminator"}
_XML_FLAGS = ("attribute", "wrapped")


@dataclass
class Notes:
    """Collected while converting a schema: the names of the definitions that it refers to, and warnings."""

    uses: dict[str, None] = field(default_factory=dict)
    warnings: list[Text] = field(default_factory=list)


@dataclass
class _Referenced:
    """A referenced schema. It is converted when first used, and once for all operations."""

    written: Any
    hidden: frozenset[str]
    schema: Any = None
    size: int = 0
    notes: Notes = field(default_factory=Notes)


class Schemas:
    def __init__(self, references: References, max_characters: int, body_kind: str = "") -> None:
        """`max_characters` limits the `$defs` of one `request_params` or `request_body`."""
        self.references, self._max_characters, self._body_kind = references, max_characters, body_kind
        self.parts = references.parts
        self.is_3_1 = as_string(references.document.get("openapi")).startswith(("3.1", "3.2"))
        # Each parameter that was converted, by its JSON text and how it is used.
        self.parameters: dict[str, tuple[Schema, Notes]] = {}
        self._discriminators = Discriminators(references)
        self._for_bodies: dict[str, Schemas] = {}
        self._names: dict[Hashable, str] = {}
        self._referenced: dict[str, _Referenced] = {}

    def for_body(self, kind: str) -> "Schemas":
        """An XML body keeps the `xml` keyword, and a multipart one has more ways to mark a file."""
        if kind not in ("xml", "multipart"):
            return self
        if kind not in self._for_bodies:
            self._for_bodies[kind] = Schemas(self.references, self._max_characters, kind)
        return self._for_bodies[kind]

    def convert(self, written: Any, notes: Notes, depth: int = 0, merged: Schema | None = None) -> Schema:
        """The schema of one value. `merged` is the same schema with its parts already made into one."""
        schema = self._convert_part(merged or written, notes, depth)
        return schema if depth > MAX_NESTING else self._add_subtypes(as_dict(written), schema, notes, fill=True)

    def _convert_part(self, written: Any, notes: Notes, depth: int = 0, hidden: frozenset[str] = frozenset()) -> Schema:
        """One of the schemas of a value. `hidden` names the read-only properties that the others declare."""
        written = as_dict(written)
        self.references.count_copy({key: value for key, value in written.items() if key not in _NESTING})
        if depth > MAX_NESTING:
            notes.warnings.append(_too_large_warning())
            return {}
        schema = repair_keywords(written, notes.warnings.append)
        if self._body_kind == "multipart" and is_file(written, raw=True) and "items" not in written:
            return as_file(schema)
        if self._body_kind == "xml" and (settings := as_dict(written.get("xml"))):
            schema["xml"] = settings | {key: as_flag(settings[key]) for key in _XML_FLAGS if key in settings}
        parts = self.parts(written) if written.keys() & {"properties", "allOf", "required"} else []
        if parts:
            hidden |= self.read_only(parts)
        if required := [name for name in self.required(written) if name not in hidden]:
            schema["required"] = required
        if _NESTING.isdisjoint(written):
            return schema
        self._convert_members(written, schema, notes, depth + 1, hidden)
        self._convert_compositions(written, schema, notes, depth + 1, hidden)
        # Generators close both a parent and its subtypes to other properties, which would let no subtype pass.
        if "discriminator" in written or (len(parts) > 1 and sum(bool(each.get("properties")) for each in parts) > 1):
            schema = _open(schema) | ({"allOf": list(map(_open, schema["allOf"]))} if "allOf" in schema else {})
        if isinstance(written.get("$ref"), str):
            return self._refer(written["$ref"], notes, hidden) | schema
        return schema

    def without_secret(self, name: str, written: Any, notes: Notes) -> Any:
        """A property's default or const is shown to models, so one that is a credential is left out."""
        for part in self.parts(written) if is_credential(name) else ():
            for keyword in ("default", "const"):
                value = part.get(keyword) if "enum" not in part else None
                if isinstance(value, str) and is_credential_property(name, value, keyword == "const"):
                    notes.warnings.append(left_out(f"{keyword}: {name}"))
                    return {"type": "string"}
        return written

    def outline(self, root: Schema, notes: Notes) -> str:
        """A schema and its nearest definitions as text, for a value that the model must write as text."""
        bundled = self.bundle(root, notes, Draft(""), MAX_OUTLINE)
        return excerpt(jsontext.dumps(bundled), MAX_OUTLINE)

    def bundle(self, root: Schema, notes: Notes, draft: Draft, max_characters: int = 0) -> Schema:
        """Add the definitions that `root` uses. The nearest come first. Those that do not fit keep only their type."""
        draft.warn(*notes.warnings)
        defs: dict[str, Any] = {}
        waiting, room = deque(notes.uses), max_characters or self._max_characters
        while waiting:
            self.references.count_steps()
            if (name := waiting.popleft()) in defs:
                continue
            referenced = self._converted(name)
            if referenced.size > room:
                defs[name] = {key: referenced.schema[key] for key in ("type", "nullable") if key in referenced.schema}
                draft.warn(_too_large_warning())
                continue
            defs[name], room = referenced.schema, room - referenced.size
            waiting += referenced.notes.uses
            draft.warn(*referenced.notes.warnings)
        return root | {"$defs": defs} if defs else root

    def read_only(self, parts: list[Schema]) -> frozenset[str]:
        return frozenset(
            name
            for part in parts
            for name, member in as_dict(part.get("properties")).items()
            if any(as_flag(each.get("readOnly")) for each in self.parts(member))
        )

    def required(self, written: Schema) -> list[str]:
        return unique_strings(as_list(written.get("required")) + marked_required(written, as_flag))

    def _add_subtypes(self, written: Schema, schema: Schema, notes: Notes, fill: bool, known_tag: str = "") -> Schema:
        """If a value's type inherits a discriminator, let it be any subtype, and make sure that it has its tag."""
        if _INHERITING.isdisjoint(written) or has_union(written):
            return schema
        parts = self.parts(written)
        for parent in self._discriminators.parents(parts):
            subtypes = self._discriminators.subtypes(parent, parts) if tag_name(parent) != known_tag else None
            if not subtypes:
                continue
            if subtypes.is_exact:
                schema = self._discriminators.with_tag(schema, parent, subtypes["anyOf"][0], fill)
                continue
            schema = _open(schema)
            if len(subtypes["anyOf"]) > MAX_SUBTYPES:
                notes.warnings.append(_too_large_warning())
                schema["additionalProperties"] = True
            else:
                name = self._define(id(subtypes), f"by_{tag_name(parent)[:50]}", subtypes)
                notes.uses[name] = None
                schema["allOf"] = [*schema.get("allOf", []), {"$ref": DEFS + name}]
        return schema

    def _alternative(self, union: Schema, written: Schema, notes: Notes, depth: int, hidden: frozenset[str]) -> Schema:
        schema, name = self._convert_part(written, notes, depth, hidden), tag_name(union)
        # A list of subtypes has them all, so its alternatives need none of their own.
        if not isinstance(union, Subtypes):
            schema = self._add_subtypes(written, schema, notes, fill=False, known_tag=name)
        needs_tag = name and written.get("type") != "null"
        return self._discriminators.with_tag(schema, union, written, fill=False) if needs_tag else schema

    def _convert_members(
        self, written: Schema, schema: Schema, notes: Notes, depth: int, hidden: frozenset[str]
    ) -> None:
        for keyword in _ONE:
            if isinstance(child := written.get(keyword), dict):
                schema[keyword] = self.convert(child, notes, depth)
            elif (flag := as_flag(child)) is not None:
                schema[keyword] = flag
        if first := as_list(written.get("prefixItems")) or as_list(written.get("items")):
            schema["prefixItems"] = [self.convert(each, notes, depth) for each in first]
        for keyword in _MAPS:
            for name, member in as_dict(written.get(keyword)).items():
                if keyword == "patternProperties" and not is_usable_pattern(name):
                    notes.warnings.append(left_out(f"{keyword}: {name}"))
                    schema.pop("additionalProperties", None)
                elif name not in hidden:
                    member = self.without_secret(name, member, notes)
                    converted = (
                        member if member is False else without_secret_examples(name, self.convert(member, notes, depth))
                    )
                    schema.setdefault(keyword, {})[name] = converted

    def _convert_compositions(
        self, written: Schema, schema: Schema, notes: Notes, depth: int, hidden: frozenset[str]
    ) -> None:
        for included in dicts_in(written.get("allOf")):
            parent = self.references.find(included.get("$ref"))
            # Pet may be oneOf [Cat, Dog] while Cat is allOf [Pet, ...]. Cat then includes Pet without its oneOf.
            is_parent = has_union(as_dict(parent)) and id(written) in map(id, self.references.all_parts(parent))
            part = self._refer(included["$ref"], notes, hidden, True) if is_parent else None
            schema.setdefault("allOf", []).append(part or self._convert_part(included, notes, depth, hidden))
        # oneOf becomes anyOf. In real descriptions its alternatives often overlap, and then no value would pass.
        for keyword in UNIONS:
            if branches := [
                self._alternative(written, each, notes, depth, hidden) for each in dicts_in(written.get(keyword))
            ]:
                if "anyOf" in schema:
                    schema.setdefault("allOf", []).append({"anyOf": branches})
                else:
                    schema["anyOf"] = branches
                # The alternatives ask for the tag too, but here its absence gives a clear message.
                name = tag_name(written)
                if name and all(name in each.get("required", ()) or each.get("type") == "null" for each in branches):
                    schema["required"] = unique_strings([*schema.get("required", []), name])

    def _refer(self, reference: str, notes: Notes, hidden: frozenset[str], without_unions: bool = False) -> Schema:
        if (target := self.references.find(reference)) is None:
            notes.warnings.append(not_in_file(reference))
            return {}
        rest = {key: value for key, value in target.items() if key not in UNIONS} if without_unions else target
        if hidden:
            # The target needs a copy of its own only if it requires what another part makes read-only.
            parts = self.parts(target)
            hidden = hidden.intersection(name for part in parts for name in self.required(part))
            hidden = hidden and hidden - self.read_only(parts)
        name = self._define((id(target), hidden, without_unions), name_in(reference), rest, hidden)
        if _NESTING.isdisjoint(as_dict(target)) and (referenced := self._converted(name)).size <= MAX_INLINED:
            notes.warnings += referenced.notes.warnings
            return dict(referenced.schema)
        notes.uses[name] = None
        return {"$ref": DEFS + name}

    def _define(self, key: Hashable, wanted: str, written: Any, hidden: frozenset[str] = frozenset()) -> str:
        """The name of a schema in `$defs`."""
        if key not in self._names:
            name = ascii_name(wanted, "item")
            while name in self._referenced:
                name += f"_{len(self._referenced)}"
            self._names[key], self._referenced[name] = name, _Referenced(written, hidden)
        return self._names[key]

    def _converted(self, name: str) -> _Referenced:
        referenced = self._referenced[name]
        if referenced.schema is None:
            referenced.schema = self._convert_part(referenced.written, referenced.notes, 0, referenced.hidden)
            referenced.size = len(jsontext.dumps(referenced.schema))
            referenced.notes.warnings = list(dict.fromkeys(referenced.notes.warnings))
        return referenced


def _open(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if key != "additionalProperties" or value is not False}


def _too_large_warning() -> Text:
    return Text("Its schemas are too large or too deep, so some nested values are not described.")
