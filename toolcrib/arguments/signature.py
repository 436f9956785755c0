"""A tool's arguments: one flat object for the caller, split into parameters and a body for the API."""

import pickle
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice
from typing import Any
from urllib.parse import unquote_plus

from jsonschema_rs import ValidationError, Validator

from toolcrib import isolation, jsontext
from toolcrib.arguments.parameters import BODY, PARAMS, body_formats, check_placeholders, credential_places
from toolcrib.arguments.parts import Argument, Part, flatten, is_flat, is_open, name_arguments, wrap_body
from toolcrib.arguments.writing_cost import WritingCost
from toolcrib.caching import cached
from toolcrib.definition.model import Definition
from toolcrib.errors import MAX_PROBLEMS, Problem, Refusal, field_name, invalid, refuse
from toolcrib.http.urls import UrlParts
from toolcrib.isolation import risk
from toolcrib.messages import Text
from toolcrib.schema.defaults import complete_defaults
from toolcrib.schema.errors import explain
from toolcrib.schema.file_rules import adapt_to_files
from toolcrib.schema.files import with_plain_base64
from toolcrib.schema.for_models import publish
from toolcrib.schema.keywords import Path, Schema
from toolcrib.schema.merge_patch import HOW_TO_PATCH, allow_null_members
from toolcrib.schema.normalize import Normalizer
from toolcrib.schema.resolved import Shape, Shapes
from toolcrib.schema.validator import validator_for
from toolcrib.validation import Unacceptable, unknown_key

_LONGEST_EXPLAINED = 50_000


class Values(dict[str, dict[str, Any]]):
    """For each part, its members under the keys that the API knows."""

    # The parameters as the caller gave them, and their shape.
    given: tuple[dict[str, Any], Shape]

    @cached
    def passed(self) -> dict[str, Any]:
        """The parameters without the defaults that were filled in."""
        members, shape = self.given
        return dict(shape.conform(members, fill=False))


class Signature:
    """Built from a masked definition, so that nothing derived from it can hold a secret."""

    def __init__(self, masked: Definition, check: bool = False, isolated: bool = False) -> None:
        """Only a definition that has passed `check` before may go without it. `isolated` is for a side process."""
        self._definition, normalizer = masked, Normalizer()
        roots = {name: normalizer.add(name, schema) for name in (PARAMS, BODY) if (schema := getattr(masked, name))}
        self.is_risky = not isolated and risk.are_risky(normalizer)
        if check and self.is_risky:
            _check_in_isolation(masked)
        elif check:
            normalizer.check(roots)
        if normalizer.has_files:
            adapt_to_files(roots.values(), normalizer.defs)
        complete_defaults(normalizer, check and not self.is_risky)
        self.has_secrets, self.has_files, self.has_body = normalizer.has_secrets, normalizer.has_files, BODY in roots
        formats = body_formats(masked, Shapes(normalizer.defs).of(roots.get(PARAMS)))
        self._is_merge_patch = self.has_body and "merge_patch" in formats
        if self._is_merge_patch:
            allow_null_members(roots[BODY], normalizer.defs)
        self.shapes = Shapes(normalizer.defs)

        # The body as the API sees it, credentials included.
        self.body = self.shapes.of(roots.get(BODY))
        self.whole_body = self.has_body and not is_flat(self.body)
        if self.whole_body:
            roots[BODY] = wrap_body(roots[BODY], self.body, masked)
        self.reserved = credential_places(masked)
        placeholders = UrlParts.of(masked.url).placeholders
        self.parts = {
            name: flatten(name, self.shapes.of(roots[name]), placeholders, self.reserved) if name in roots else Part()
            for name in (PARAMS, BODY)
        }
        self.reserved |= {(each.place, each.key.lower()) for part in self.parts.values() for each in part.credentials}
        params = self.parts[PARAMS]
        check_placeholders(
            masked, {p.key for p in (*params.parameters.values(), *params.credentials) if p.place == "path"}
        )

        self.arguments = name_arguments(self.parts)
        self._names = {argument: name for name, argument in self.arguments.items()}
        self._accepted = {argument.key: argument for argument in reversed(self.arguments.values())} | self.arguments
        self._open_part = next((name for name in (BODY, PARAMS) if is_open(self.parts[name].schema)), None)
        self.part_shapes = {name: self.shapes.of(part.schema) for name, part in self.parts.items()}
        self._schema = {"properties": {name: part.schema for name, part in self.parts.items()}}
        self._writing_cost = WritingCost(normalizer, formats, self.part_shapes[PARAMS], placeholders)

    @cached
    def validator(self) -> Validator:
        return validator_for(self._schema, self.shapes.defs)

    @cached
    def argument_limit(self) -> float:
        """Arguments of fewer bytes than this are certainly quick to check and to write."""
        if self.is_risky:
            return isolation.RISKY
        return self._writing_cost.limit(risk.argument_limit(self._schema, self.shapes.defs))

    @cached
    def pickled_definition(self) -> bytes:
        return pickle.dumps(self._definition)

    def __reduce__(self) -> tuple[Any, ...]:
        """A validator cannot be pickled, so a side process builds its own, and keeps the last few."""
        return _rebuild, (self.pickled_definition,)

    @cached
    def flat_schema(self) -> Schema:
        """The arguments as one object, fixed values included."""
        properties = {name: self.parts[part].schema["properties"][key] for name, (part, key) in self.arguments.items()}
        required = [name for name, (part, key) in self.arguments.items() if key in self.part_shapes[part].required]
        others = self.parts[self._open_part].schema if self._open_part else {}
        extra = True if "patternProperties" in others else others.get("additionalProperties", False)
        return {"type": "object", "properties": properties, "required": required, "additionalProperties": extra}

    @cached
    def input_schema(self) -> Schema:
        published = publish(self.flat_schema, self.shapes, self.has_files)
        own_keys = {unquote_plus(key) for key, _, _ in UrlParts.of(self._definition.url).pairs}
        for key in own_keys & self.parts[PARAMS].parameters.keys():
            # The URL's own value is sent in place of this default.
            shown = published["properties"].get(self.name_of(PARAMS, key))
            if isinstance(shown, dict) and self.parts[PARAMS].parameters[key].place == "query":
                shown.pop("default", None)
        return published | {"description": HOW_TO_PATCH} if self._is_merge_patch else published

    def tidy(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """The arguments under their listed names and converted as `bind` converts them, but not filled or checked."""
        named = {
            self._names[self._accepted[key]] if key in self._accepted else key: value
            for key, value in arguments.items()
        }
        tidied: dict[str, Any] = self.shapes.of(self.flat_schema).conform(named, fill=False)
        return tidied

    def bind(self, arguments: Any) -> Values:
        """Check the arguments and return what to send, or raise a Refusal that names each argument at fault."""
        values, problems = self._split(arguments)
        try:
            checked = with_plain_base64(self._read_files(values)) if self.has_files else values
            if problems or not self.validator.is_valid(checked):
                for error in self._errors(checked):
                    (part, *path), message = explain(error)
                    if path:
                        path[0] = self.name_of(str(part), str(path[0]))
                    problems.append(Problem(field_name(path), message))
        except UnicodeEncodeError:
            problems.append(Problem("", jsontext.broken_text()))
        if problems:
            raise refuse("invalid_arguments", problems)
        return values

    def _read_files(self, values: Values) -> Values:
        for part, shape in self.part_shapes.items():
            try:
                values[part] = shape.with_files(values[part])
            except Unacceptable as error:
                raise self.refusal(part, error.keys[0], error.message, *error.keys[1:]) from None
        return values

    def _errors(self, values: Values) -> Iterable[ValidationError]:
        """The validator finds all errors before it gives the first, so large arguments get only one."""
        if jsontext.size(values) <= _LONGEST_EXPLAINED:
            return islice(self.validator.iter_errors(values), MAX_PROBLEMS)
        try:
            self.validator.validate(values)
        except ValidationError as error:
            return [error]
        return []

    def defaults(self) -> Values:
        return self._read_files(self._split({})[0])

    def with_secrets(self, values: Values, secret_at: Callable[[Path], str]) -> Values:
        whole = Values({name: shape.with_secrets(values[name], secret_at) for name, shape in self.part_shapes.items()})
        whole.given = values.given
        return whole

    def name_of(self, part: str, key: str) -> str:
        return self._names.get(Argument(part, key), key)

    def refusal(self, part: str, key: str, message: str, *inside: str) -> Refusal:
        """Names the argument at fault as the caller knows it."""
        return invalid("invalid_arguments", field_name([self.name_of(part, key), *inside]), message)

    def guard_credential(self, part: str, key: str, place: str, name: str) -> None:
        """Refuse an argument that would send `name` where a credential has that name."""
        # Many servers read `key[]` as `key`.
        name = name.lower()
        if (place, name) in self.reserved or (place, name.partition("[")[0]) in self.reserved:
            raise self.refusal(part, key, Text("An argument cannot set a credential."))

    def _split(self, arguments: Any) -> tuple[Values, list[Problem]]:
        if not isinstance(arguments, dict):
            raise invalid("invalid_arguments", "", Text("Must be a JSON object."))
        if jsontext.deeper_than(arguments, jsontext.MAX_DEPTH):
            raise invalid("invalid_arguments", "", jsontext.too_deep())
        given: dict[str, dict[str, Any]] = {PARAMS: {}, BODY: {}}
        problems: list[Problem] = []
        for name, value in arguments.items():
            part, key = self._accepted.get(name) or (self._open_part, name)
            if len(problems) >= MAX_PROBLEMS:
                break
            if part is None:
                problems.append(Problem(field_name([name]), unknown_key(name, self.input_schema["properties"])))
            elif key in given[part]:
                problems.append(Problem(name, Text("Given twice.")))
            else:
                given[part][key] = value
        values = Values()
        for part, members in given.items():
            shape = self.part_shapes[part]
            # Most tools have only parameters or only a body.
            values[part] = shape.conform(members) if members or shape.fill_values else members
        values.given = given[PARAMS], self.part_shapes[PARAMS]
        return values, problems


@lru_cache(maxsize=8)
def _rebuild(pickled_definition: bytes) -> Signature:
    return Signature(pickle.loads(pickled_definition), isolated=True)


def _check_in_isolation(masked: Definition) -> None:
    try:
        isolation.run_blocking(_check, masked, limit=isolation.RISKY)
    except isolation.TooHeavy:
        raise too_heavy() from None


def too_heavy() -> Refusal:
    message = Text("The schemas take too much time or memory to prepare. Simplify their patterns and defaults.")
    return invalid("invalid_config", "", message)


def _check(masked: Definition) -> None:
    """Also does what others will later do without a limit."""
    signature = Signature(masked, check=True, isolated=True)
    jsontext.encode(signature.input_schema)
