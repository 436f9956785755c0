"""OpenAPI's `discriminator`: which subtypes a value may have, and the tag that tells the API which one it is."""

from typing import Any, NamedTuple

from toolcrib.caching import cached
from toolcrib.importers.coerce import as_dict, as_list, as_string, unique_strings
from toolcrib.importers.openapi.references import References, name_in
from toolcrib.importers.openapi.repair import repair_keywords
from toolcrib.jsontext import as_text
from toolcrib.schema.keywords import UNIONS, Schema

_OWN_TAG = ("x-discriminator-value", "x-ms-discriminator-value")


class Subtypes(dict[str, Any]):
    """The types that a value may really have, as a union with its discriminator."""

    # The value's declared type is the only one.
    is_exact = False


class _Named(NamedTuple):
    reference: str
    schema: Schema
    # The ids of the schema and of all that it includes.
    includes: set[int]


class _Mapping(NamedTuple):
    # By the id of each subtype, its tags.
    tags_of: dict[int, list[str]]
    tags: set[str]


def tag_name(schema: Schema) -> str:
    """The property that a schema's discriminator names. Swagger writes only that name."""
    written = schema.get("discriminator")
    return as_string(as_dict(written).get("propertyName", written))


def has_union(schema: Schema) -> bool:
    return any(map(schema.get, UNIONS))


class Discriminators:
    """In each method, `parent` is a schema that has a discriminator."""

    def __init__(self, references: References) -> None:
        self._references = references
        # All by the ids of objects in the description, which outlives this.
        self._mappings: dict[int, _Mapping] = {}
        self._families: dict[int, dict[int, _Named]] = {}
        self._subtypes: dict[tuple[int, int], Subtypes] = {}

    def parents(self, parts: list[Schema]) -> list[Schema]:
        """Among the parts of one value, a parent for each tag. Subtypes often repeat it without its mapping."""
        if not (found := [part for part in parts if "discriminator" in part and tag_name(part)]):
            return found
        mapped = [each for each in reversed(found) if self._mapping(each).tags]
        return list({tag_name(each): each for each in found + mapped}.values())

    def subtypes(self, parent: Schema, parts: list[Schema]) -> Subtypes:
        """For a value with these parts. It is empty if the value's type lists its own alternatives."""
        family = self._family(parent)
        declared = next((part for part in parts if id(part) in family or part is parent), parent)
        if (key := (id(parent), id(declared))) not in self._subtypes:
            self._references.count_steps(len(family) // 10)
            members = [
                each
                for each in family.values()
                if (declared is parent or id(declared) in each.includes)
                and not has_union(each.schema)
                and not (each.schema is parent and self._is_abstract(parent))
            ]
            subtypes = self._subtypes[key] = Subtypes()
            if members and not has_union(declared):
                subtypes["anyOf"] = [{"$ref": each.reference} for each in members]
                subtypes["discriminator"] = parent["discriminator"]
                subtypes.is_exact = all(each.schema is declared for each in members)
        return self._subtypes[key]

    def with_tag(self, schema: Schema, parent: Schema, subtype: Schema, fill: bool) -> Schema:
        """Require a subtype's tag in a converted schema.

        `fill` sends the tag when the caller leaves it out. Among alternatives, that would be a guess.
        """
        if self._resolve(subtype) is self._target(as_dict(parent["discriminator"]).get("defaultMapping")):
            return schema
        name, properties = tag_name(parent), schema.get("properties", {})
        tag = as_dict(properties.get(name)) | repair_keywords(self._tag_of(parent, subtype), lambda _warning: None)
        if fill and len(tag.get("enum", ())) == 1:
            tag["default"] = tag["enum"][0]
        required = unique_strings([*schema.get("required", []), name])
        return schema | {"properties": properties | {name: tag}, "required": required}

    def _is_abstract(self, parent: Schema) -> bool:
        """A mapping without the parent says that no value is just the parent, unless the tag has other choices."""
        tags_of, tags = self._mapping(parent)
        return bool(tags) and id(parent) not in tags_of and tags >= set(map(as_text, self._choices(parent, parent)))

    def _tag_of(self, parent: Schema, written: Schema) -> Schema:
        """The schema of the tag for one subtype."""
        subtype, (tags_of, mapped) = self._resolve(written), self._mapping(parent)
        stated = tags_of.get(id(subtype)) or [as_string(subtype[key]) for key in _OWN_TAG if key in subtype]
        name = "" if has_union(subtype) else name_in(as_string(written.get("$ref")))
        if choices := self._choices(parent, subtype):
            wanted = set(stated)
            fitting = [each for each in choices if as_text(each) in wanted]
            fitting = fitting or [each for each in choices if as_text(each).lower() == name.lower()]
            return {"enum": fitting or [each for each in choices if as_text(each) not in mapped] or choices}
        if stated or (name and mapped):
            types = [each["type"] for each in self._declarations(parent, subtype) if "type" in each]
            return {"type": types[0] if types else "string", "enum": stated or [name]}
        # By the standard, the tag is the schema's name. But generators often leave out a mapping that says otherwise.
        return {"example": name} if name else {}

    def _resolve(self, written: Any) -> Schema:
        """The schema itself, past the references that only point to it."""
        parts = self._references.parts(written)
        own = (part for part in parts if "$ref" not in part or part.keys() & {"properties", "allOf", *UNIONS})
        return next(own, {})

    def _declarations(self, parent: Schema, subtype: Schema) -> list[Schema]:
        """What a subtype and its ancestors say of the tag."""
        members = (as_dict(part.get("properties")).get(tag_name(parent)) for part in self._references.parts(subtype))
        return [part for member in members for part in self._references.parts(member)]

    def _choices(self, parent: Schema, subtype: Schema) -> list[Any]:
        """The narrowest list of values that a subtype allows its tag."""
        declared = self._declarations(parent, subtype)
        lists = [[each["const"]] if "const" in each else as_list(each.get("enum")) for each in declared]
        self._references.count_steps(sum(map(len, lists)) // 10)
        return min(filter(None, lists), key=len, default=[])

    def _mapping(self, parent: Schema) -> _Mapping:
        written = as_dict(parent["discriminator"]).get("mapping")
        if id(written) not in self._mappings:
            mapping = self._mappings[id(written)] = _Mapping({}, set())
            for tag, reference in as_dict(written).items():
                if target := self._target(reference):
                    mapping.tags_of.setdefault(id(target), []).append(tag)
                    mapping.tags.add(tag)
        return self._mappings[id(written)]

    def _reference_to(self, written: Any) -> str:
        """A mapping gives a reference, or the name of a schema."""
        return self._schemas.get(as_string(written), as_string(written))

    def _target(self, written: Any) -> Schema | None:
        return (self._resolve({"$ref": self._reference_to(written)}) or None) if written else None

    def _family(self, parent: Schema) -> dict[int, _Named]:
        """By id, the schemas that the parent's mapping lists and the named ones that include it."""
        if id(parent) not in self._families:
            listed = as_dict(as_dict(parent["discriminator"]).get("mapping")).values()
            family = self._families[id(parent)] = {}
            for each in [*map(self._named, map(self._reference_to, listed)), *self._children.get(id(parent), ())]:
                if each.schema:
                    family.setdefault(id(each.schema), each)
        return self._families[id(parent)]

    def _named(self, reference: str) -> _Named:
        written = {"$ref": reference}
        return _Named(reference, self._resolve(written), set(map(id, self._references.parts(written)[1:])))

    @cached
    def _children(self) -> dict[int, list[_Named]]:
        children: dict[int, list[_Named]] = {}
        for reference in self._schemas.values():
            for part in self._references.parts({"$ref": reference}):
                if "discriminator" in part:
                    children.setdefault(id(part), []).append(self._named(reference))
        return children

    @cached
    def _schemas(self) -> dict[str, str]:
        """By name, a reference to each named schema. The root file's come first."""
        references: dict[str, str] = {}
        for file, document in self._references.files.items():
            root = as_dict(document)
            sections = {"/components/schemas": as_dict(root.get("components")).get("schemas")}
            sections["/definitions"] = root.get("definitions")
            # Another file is one schema, or holds several at its top.
            if file and root.keys() & {"allOf", "properties"}:
                references.setdefault(name_in(file), file)
            elif file:
                sections[""] = root
            for pointer, section in sections.items():
                for name in as_dict(section):
                    key = name.replace("~", "~0").replace("/", "~1").replace("%", "%25")
                    references.setdefault(name, f"{file}#{pointer}/{key}")
        return references
