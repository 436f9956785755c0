"""Reading YAML into JSON values.

PyYAML parses, but its own way to build values follows YAML 1.1, where `no` is false and `12:30` is 750. It also
recurses in C, so deep nesting would crash the process.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from toolcrib.errors import Refusal
from toolcrib.importers.coerce import dicts_in, exact_number
from toolcrib.importers.messages import expands_too_far, fault_after, fault_at
from toolcrib.importers.repeats import Repeats
from toolcrib.jsontext import too_deep
from toolcrib.messages import Text, excerpt

MAX_DEPTH = 200
# How much aliases may add, counted in values. A long text counts as several.
MAX_ALIASED = 1_000_000

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None} | {
    spell(word): value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spell in (str.lower, str.title, str.upper)
}
_NUMBER = re.compile(r"-?[0-9][0-9.e+-]{0,400}")
_LOOKALIKE = re.compile(r"[^:：\u00a0\u3000]*+:?([：\u00a0\u3000])")
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}


@dataclass(slots=True)
class _Node:
    value: Any
    start: Any
    size: int = 1
    # In a mapping, the key that waits for its value.
    key: str | None = None


class YamlReader:
    """Reads the files of one description, which share the limit on aliases."""

    def __init__(self, repeats: Repeats | None) -> None:
        self._repeats, self._aliased = repeats, 0

    def read(self, text: str) -> Any:
        try:
            return self._build(text)
        except yaml.MarkedYAMLError as error:
            raise _fault(error.problem_mark, _why(error, text)) from None
        except yaml.reader.ReaderError as error:
            before = text[: text.find(chr(error.character))]
            why = Text("Remove the control character U+%(code)04X.", code=error.character)
            raise fault_after(before, why) from None

    def _build(self, text: str) -> Any:
        documents: list[Any] = []
        open_nodes: list[_Node] = []
        anchors: dict[str, _Node] = {}
        for event in yaml.parse(text, _Parser):
            if isinstance(event, yaml.ScalarEvent):
                # Keys stay as they were written, so that 200 is "200".
                is_key = bool(open_nodes) and open_nodes[-1].key is None and isinstance(open_nodes[-1].value, dict)
                typed = not is_key and (event.implicit[0] or event.tag in _TYPED_TAGS)
                node = _Node(_plain(event.value) if typed else event.value, event, 1 + len(event.value) // 50)
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(open_nodes) >= MAX_DEPTH:
                    raise _fault(event.start_mark, too_deep(MAX_DEPTH))
                open_nodes.append(_Node({} if isinstance(event, yaml.MappingStartEvent) else [], event))
                continue
            elif isinstance(event, yaml.CollectionEndEvent):
                node = open_nodes.pop()
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise _fault(event.start_mark, Text("This alias names no complete value above it."))
                target = anchors[event.anchor]
                node = _Node(target.value, event, target.size)
                self._aliased += node.size
                if self._aliased > MAX_ALIASED:
                    raise expands_too_far()
            else:
                continue
            if node.start.anchor:
                anchors[node.start.anchor] = node
            if isinstance(node.value, dict) and "<<" in node.value:
                _merge(node.value)
            if open_nodes:
                self._add(open_nodes[-1], node)
            elif node.value is not None:
                if documents:
                    raise _fault(node.start.start_mark, Text("A second document starts here. Import one at a time."))
                documents.append(node.value)
        return documents[0] if documents else None

    def _add(self, parent: _Node, child: _Node) -> None:
        parent.size += child.size
        if isinstance(parent.value, list):
            parent.value.append(child.value)
        elif parent.key is None:
            if isinstance(child.value, dict | list):
                raise _fault(child.start.start_mark, Text("A key must be text. Put quotes around text with braces."))
            parent.key = str(child.value)
            # Text copied from a web page may be indented with these, and would parse with every key at the top.
            if parent.key.startswith(("\u00a0", "\u3000")):
                raise _fault(child.start.start_mark, _not_ascii(parent.key[0]))
        elif self._repeats:
            self._repeats.add_member(parent.value, parent.key, child.value)
            parent.key = None
        else:
            if parent.key in parent.value and parent.value[parent.key] != child.value:
                why = Text('The key "%(key)s" appears twice in one object. Keep one.', key=excerpt(parent.key, 100))
                raise _fault(child.start.start_mark, why)
            parent.value[parent.key], parent.key = child.value, None


def _why(error: Any, text: str) -> Text:
    """Explain a parse error. Tabs and lookalike characters are named, and may be on the line before the error."""
    # The scanner reads ahead, and so can meet its own limit before we meet ours.
    if "nesting depth" in str(error.problem):
        return too_deep(MAX_DEPTH)
    line = error.problem_mark.line
    nearby = text.split("\n", line + 1)[max(line - 1, 0) : line + 1]
    if nearby and nearby[-1].lstrip(" ").startswith("\t"):
        return Text("Indent YAML with spaces, not tabs.")
    if lookalike := next(filter(None, map(_LOOKALIKE.match, nearby)), None):
        return _not_ascii(lookalike[1])
    return Text("Not valid YAML: %(cause)s.", cause=error.problem)


def _not_ascii(character: str) -> Text:
    return Text("Replace the character U+%(code)04X with its plain ASCII form.", code=ord(character))


def _plain(text: str) -> Any:
    """The value of an unquoted scalar. 1.10 or 007 stays text until a schema says that it is a number."""
    return exact_number(text) if _NUMBER.fullmatch(text) else _WORDS.get(text, text)


def _merge(mapping: dict[str, Any]) -> None:
    merged = mapping.pop("<<")
    for other in dicts_in(merged if isinstance(merged, list) else [merged]):
        for key, value in other.items():
            mapping.setdefault(key, value)


def _fault(mark: Any, why: Text) -> Refusal:
    return fault_at(mark.line, mark.column, why)
