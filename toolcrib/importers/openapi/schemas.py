"""Turning a description's schemas into a tool's: for requests only, and with just the definitions that it uses."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from toolcrib import jsontext
from toolcrib.importers.coerce import as_dict, as_flag, as_list, dicts_in, unique_strings
from toolcrib.importers.drafts import Draft
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.references import References, not_in_file
from toolcrib.importers.openapi.repair import LEFT_OUT, is_usable_pattern, repair_keywords
from toolcrib.messages import Text
from toolcrib.names import ascii_name
from toolcrib.schema.keywords import SUBSCHEMAS, UNIONS
from toolcrib.schema.normalize import DEFS, Schema, marked_required
from toolcrib.schema.references import included_schemas
from toolcrib.secrets.detect import is_credential, is_credential_property

# How deep schemas may nest. Each takes up to two of the 64 levels that a definition may have.
MAX_NESTING = 24
# A referenced schema of up to this many characters, with no subschemas, is copied in place of its `$ref`.
MAX_INLINED = 400

_NESTING = (SUBSCHEMAS.keys() - LEFT_OUT) | {"$ref"}
_ONE = [keyword for keyword, holds in SUBSCHEMAS.items() if holds == "one" and keyword in _NESTING]
_MAPS = [keyword for keyword, holds in SUBSCHEMAS.items() if holds == "map"]


@dataclass
class Notes:
    """Collected while converting a schema: the names of the definitions that it refers to, and warnings."""

    uses: dict[str, None] = field(default_factory=dict)
    warnings: list[Text] = field(default_factory=list)


@dataclass
class _Referenced:
    """A referenced schema. It is converted when first used, and once for all operations."""

    written: Any
    schema: Any = None
    size: int = 0
    notes: Notes = field(default_factory=Notes)


class Schemas:
    def __init__(self, references: References, max_characters: int) -> None:
        """`max_characters` limits the `$defs` of one `request_params` or `request_body`."""
        self.references, self._max_characters = references, max_characters
        self._names: dict[tuple[int, bool], str] = {}
        self._referenced: dict[str, _Referenced] = {}

    def convert(self, written: Any, notes: Notes, depth: int = 0, hidden: frozenset[str] = frozenset()) -> Schema:
        """`hidden` names the read-only properties that other schemas of the same value declare."""
        written = as_dict(written)
        self.references.count_copy({key: value for key, value in written.items() if key not in _NESTING})
        if depth > MAX_NESTING:
            notes.warnings.append(_too_large_warning())
            return {}
        schema = repair_keywords(written, notes.warnings.append)
        if written.keys() & {"properties", "allOf", "required"}:
            hidden |= self.read_only(self.parts(written))
        if required := [name for name in self.required(written) if name not in hidden]:
            schema["required"] = required
        if _NESTING.isdisjoint(written):
            return schema
        self._convert_members(written, schema, notes, depth + 1, hidden)
        self._convert_compositions(written, schema, notes, depth + 1, hidden)
        if isinstance(written.get("$ref"), str):
            return self._refer(written["$ref"], notes) | schema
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

    def bundle(self, root: Schema, notes: Notes, draft: Draft) -> Schema:
        """Add the definitions that `root` uses. The nearest come first. Those that do not fit keep only their type."""
        draft.warn(*notes.warnings)
        defs: dict[str, Any] = {}
        waiting, room = deque(notes.uses), self._max_characters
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

    def parts(self, written: Any, through: tuple[str, ...] = ("allOf",)) -> list[Schema]:
        """A schema and all that it includes by `$ref` and `allOf`."""
        return included_schemas([written], self.references.find, through, self.references.count_steps)

    def read_only(self, parts: list[Schema]) -> frozenset[str]:
        return frozenset(
            name
            for part in parts
            for name, member in as_dict(part.get("properties")).items()
            if any(as_flag(each.get("readOnly")) for each in self.parts(member))
        )

    def required(self, written: Schema) -> list[str]:
        return unique_strings(as_list(written.get("required")) + marked_required(written, as_flag))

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
                    converted = member if member is False else self.convert(member, notes, depth)
                    schema.setdefault(keyword, {})[name] = converted

    def _convert_compositions(
        self, written: Schema, schema: Schema, notes: Notes, depth: int, hidden: frozenset[str]
    ) -> None:
        for included in dicts_in(written.get("allOf")):
            parent = self.references.find(included.get("$ref"))
            # Pet may be oneOf [Cat, Dog] while Cat is allOf [Pet, ...]. Cat then includes Pet without its oneOf.
            is_parent = any(keyword in as_dict(parent) for keyword in UNIONS) and any(
                each is written for each in self.parts(parent, ("allOf", *UNIONS))
            )
            part = self._refer(included["$ref"], notes, True) if is_parent else None
            schema.setdefault("allOf", []).append(part or self.convert(included, notes, depth, hidden))
        # oneOf becomes anyOf. In real descriptions its alternatives often overlap, and then no value would pass.
        for keyword in UNIONS:
            if branches := [self.convert(each, notes, depth, hidden) for each in dicts_in(written.get(keyword))]:
                if "anyOf" in schema:
                    schema.setdefault("allOf", []).append({"anyOf": branches})
                else:
                    schema["anyOf"] = branches

    def _refer(self, reference: str, notes: Notes, without_unions: bool = False) -> Schema:
        if (target := self.references.find(reference)) is None:
            notes.warnings.append(not_in_file(reference))
            return {}
        if (id(target), without_unions) not in self._names:
            name = ascii_name(reference.rpartition("/")[2], "item")
            while name in self._referenced:
                name += f"_{len(self._referenced)}"
            self._names[id(target), without_unions] = name
            rest = {key: value for key, value in target.items() if key not in UNIONS} if without_unions else target
            self._referenced[name] = _Referenced(rest)
        name = self._names[id(target), without_unions]
        if _NESTING.isdisjoint(as_dict(target)) and (referenced := self._converted(name)).size <= MAX_INLINED:
            notes.warnings += referenced.notes.warnings
            return dict(referenced.schema)
        notes.uses[name] = None
        return {"$ref": DEFS + name}

    def _converted(self, name: str) -> _Referenced:
        referenced = self._referenced[name]
        if referenced.schema is None:
            referenced.schema = self.convert(referenced.written, referenced.notes)
            referenced.size = len(jsontext.dumps(referenced.schema))
            referenced.notes.warnings = list(dict.fromkeys(referenced.notes.warnings))
        return referenced


def _too_large_warning() -> Text:
    return Text("Its schemas are too large or too deep, so some nested values are not described.")
