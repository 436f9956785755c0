"""Following `$ref` inside one description and its files, with a bound on the work that references can cause."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from toolcrib import jsontext
from toolcrib.importers.coerce import as_dict
from toolcrib.importers.drafts import Unusable
from toolcrib.importers.messages import expands_too_far
from toolcrib.messages import Text, excerpt
from toolcrib.schema.errors import circular_references
from toolcrib.schema.keywords import UNIONS
from toolcrib.schema.references import follow_pointer, included_schemas

MAX_STEPS = 3_000_000
CHARACTERS_IN_STEP = 30
MAX_CHAIN = 32

_NAMED_SCHEMA = re.compile(r"(/definitions/|/components/schemas/)(.*)")


class Unresolved(Unusable):
    """A reference points to nothing."""


def not_in_file(reference: str) -> Text:
    shown = excerpt(reference.partition("?")[0], 100)
    if not reference.startswith("#"):
        return Text('"%(name)s" was not found. Upload all the files of a description as one ZIP.', name=shown)
    return Text('"%(name)s" is not in this file, so what it describes is unknown.', name=shown)


def name_in(reference: str) -> str:
    """The name of what a reference points to: its key, or else its file's name without the extension."""
    file, _, pointer = reference.partition("#")
    key = unquote(pointer.rpartition("/")[2]).replace("~1", "/").replace("~0", "~")
    return key or file.rpartition("/")[2].rpartition(".")[0]


class References:
    def __init__(self, document: dict[str, Any], files: dict[str, Any]) -> None:
        """`files` has the description's other files, by the name that references use for them."""
        self.document, self.files = document, {"": document, **files}
        self._targets: dict[str, Any] = {}
        self._steps = 0
        # Descriptions in several files often keep a whole section, such as `paths`, in a file of its own.
        self._inline_sections(document)
        self._inline_sections(as_dict(document.get("components")))

    def count_steps(self, steps: int = 1) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise expands_too_far()

    def count_copy(self, *values: Any) -> None:
        """Count the work of copying these values, which may happen once for each of many operations."""
        self.count_steps(1 + len(jsontext.dumps(values)) // CHARACTERS_IN_STEP)

    def find(self, reference: Any) -> Any:
        """What a reference points to, or None if it is broken."""
        if not isinstance(reference, str):
            return None
        if reference not in self._targets:
            self._targets[reference] = self._look_up(reference)
        return self._targets[reference]

    def follow(self, written: Any) -> dict[str, Any]:
        """What a chain of references ends in. Members beside a reference override those of its target."""
        found = as_dict(written)
        for _ in range(MAX_CHAIN):
            self.count_steps(1 + len(found) // 10)
            if not isinstance(reference := found.get("$ref"), str):
                return found
            if (target := self.find(reference)) is None:
                raise Unresolved(not_in_file(reference))
            found = as_dict(target) | {key: value for key, value in found.items() if key != "$ref"}
        raise Unusable(circular_references())

    def follow_or_empty(self, written: Any) -> dict[str, Any]:
        """Like `follow`, but a broken reference gives an empty object."""
        try:
            return self.follow(written)
        except Unusable:
            return {}

    def parts(self, written: Any) -> list[dict[str, Any]]:
        """A schema and all that it includes by `$ref` and `allOf`, nearest first."""
        if isinstance(written, dict) and "$ref" not in written and "allOf" not in written:
            self.count_steps()
            return [written]
        return included_schemas([written], self.find, count_step=self.count_steps)

    def all_parts(self, *written: Any) -> list[dict[str, Any]]:
        """Like `parts`, for several schemas and with the alternatives of each union."""
        return included_schemas(written, self.find, ("allOf", *UNIONS), self.count_steps)

    def _inline_sections(self, sections: dict[str, Any]) -> None:
        for name, section in sections.items():
            if as_dict(section).keys() == {"$ref"} and (target := self.find(section["$ref"])) is not None:
                sections[name] = target

    def _look_up(self, reference: str) -> Any:
        name, _, pointer = reference.partition("#")
        if not (pointer.startswith("/") or (name and not pointer)):
            return None
        # Some generators do not escape a percent sign or a slash in a name.
        as_one_name = _NAMED_SCHEMA.sub(lambda match: match[1] + match[2].replace("/", "~1"), pointer)
        for spelling in (unquote(pointer), pointer, as_one_name):
            with suppress(LookupError):
                return follow_pointer(self.files[name], spelling)[1]
        return None
