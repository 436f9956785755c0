"""A description's path, in the template syntaxes that generators write, as a tool's path with plain placeholders."""

import re
from typing import Any

from toolcrib.http.urls import PLACEHOLDER
from toolcrib.importers.coerce import as_dict, as_flag, as_list, as_string, paragraphs
from toolcrib.importers.drafts import Draft
from toolcrib.importers.messages import left_out
from toolcrib.names import unique
from toolcrib.schema.keywords import Schema

Parameters = dict[str, dict[str, Any]]

# A pattern inside it may have braces of its own, as {id:[0-9]{4}} does.
_EXPRESSION = re.compile(r"(?<!\{)\{++([^{}]++(?:\{[\d,]++\}[^{}]*+)*+)\}+")
# RFC 6570's {+a} and {a*}, Spring's {*a}, AWS's {a+}, Go's {a...}, ASP.NET's {a?}, and {a:PATTERN} or {a=PATTERN}.
_VARIABLE = re.compile(r"([+*]*+)([^=:]*+)([=:]?)(.*)", re.DOTALL)
_MARKS = ("allowReserved", "x-ms-skip-url-encoding", "x-multi-segment")
# Resource names such as ^projects/[^/]+$. Other patterns with a slash, such as an ARN's, are for one escaped segment.
_RESOURCE_NAME = re.compile(r"\A\^?\w+/|\[\^/\][+*]/|/\[\^/\]")
_SAYS_EMPTY = re.compile(r"\b(can|may) (be|be left|leave it) empty")
_ANY_TEXT = re.compile(r"(?<!\\)\.[*+]")


def match_placeholders(draft: Draft, by_place: dict[str, Parameters]) -> None:
    """Make the path's placeholders and its parameters agree."""
    declared, queried = by_place["path"], by_place["query"]
    template = _EXPRESSION.sub(lambda match: _expand(match[1], declared, queried), draft.path)
    # A fragment only tells apart the operations that share a path.
    path, _, query = template.partition("#")[0].partition("?")
    fixed = []
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        if PLACEHOLDER.fullmatch(value):
            queried.setdefault(key, declared.pop(value[1:-1], {}))
        # An argument replaces the value, if it is given. Azure's `_overload` only tells operations apart.
        elif (value or key not in queried) and key != "_overload":
            fixed.append(pair)
    others = {name for place, named in by_place.items() if place != "path" for name in named}
    used: dict[str, str] = {}

    def placeholder(match: re.Match[str]) -> str:
        key = unique(f"path_{match[1]}", others) if match[1] in others else match[1]
        used[key] = match[1]
        return f"{{{key}}}"

    path = re.sub(r"(?<=/):(\w+)", lambda match: f"{{{match[1]}}}" if match[1] in declared else match[0], path)
    draft.path = PLACEHOLDER.sub(placeholder, path) + ("?" + "&".join(fixed) if fixed else "")
    by_place["path"] = {key: declared.get(name, _undeclared()) for key, name in used.items()}
    placed = set(used.values())
    draft.warn(*(left_out(f"path: {name}") for name in declared if name not in placed))


def path_keywords(parameter: dict[str, Any], parts: list[Schema], only_reads: bool) -> Schema:
    """Whether a path value may span segments or be empty. Unless the description says so, it is one segment."""
    spans = any(as_flag(each.get(mark)) for each in (parameter, *parts) for mark in _MARKS) or any(
        part.get("format") == "path" or _RESOURCE_NAME.search(as_string(part.get("pattern"))) for part in parts
    )
    empty = as_flag(parameter.get("allowEmptyValue")) or any("" in as_list(part.get("enum")) for part in parts)
    # Generators also write these by accident, and then an empty id would change or delete a whole collection.
    empty = empty or (only_reads and _hints_at_empty(parameter, parts))
    return {keyword: True for keyword, allowed in (("allowReserved", spans), ("allowEmptyValue", empty)) if allowed}


def _hints_at_empty(parameter: dict[str, Any], parts: list[Schema]) -> bool:
    return as_flag(parameter.get("required")) is False or any(
        each.get("minLength") == 0
        or each.get("default") == ""
        or _SAYS_EMPTY.search(as_string(each.get("description")))
        for each in (parameter, *parts)
    )


def _undeclared() -> dict[str, Any]:
    return {"schema": {"type": "string"}}


def _expand(expression: str, declared: Parameters, queried: Parameters) -> str:
    """One expression as plain placeholders. What else it says is written into its parameters."""
    # A declared name may have any character, but some generators repeat a mark such as the + of {+path} in it.
    if expression in declared and expression.strip("?.") == expression and not {"*", "+"} & set(expression):
        return f"{{{expression}}}"
    operator = expression[0] if expression[0] in "?&#/.;" and expression not in declared else ""
    is_list = operator or not re.search("[=:]", expression)
    variables = expression.removeprefix(operator).split(",") if is_list else [expression]
    names = [_read_variable(each.strip(), operator, declared) for each in variables]
    if operator in ("?", "&"):
        for name in names:
            queried.setdefault(name, declared.pop(name, _undeclared()))
        return ""
    if operator == "#":
        return ""
    placeholders = [f"{{{name}}}" for name in names]
    return "".join(operator.strip(";") + each for each in placeholders) if operator else ",".join(placeholders)


def _read_variable(variable: str, operator: str, declared: Parameters) -> str:
    """Return the variable's name, and replace its parameter with one that has the rules of its spelling."""
    before, rest, separator, pattern = _VARIABLE.findall(variable)[0]
    name = rest.rstrip("+*?. ") or "value"
    after = rest.removeprefix(name)
    if operator in ("?", "&", "#"):
        return str(name)
    parameter = dict(declared.pop(variable, {}) or declared.get(name) or _undeclared())
    if after == "*" and (operator == ";" or as_dict(parameter.get("schema")).get("type") == "array"):
        parameter["explode"] = True
    elif before or after in ("*", "+", "...") or _spans(separator, pattern):
        parameter["allowReserved"] = True
    if "*" in before or after in ("?", "...") or pattern.strip("()^$ ") in (".*", "**"):
        parameter["allowEmptyValue"] = True
    if operator == ";":
        parameter["style"] = "matrix"
    if separator == "=" and "/" in pattern:
        parameter["description"] = paragraphs(parameter.get("description"), f"Format: {pattern}")
    declared[name] = parameter
    return str(name)


def _spans(separator: str, pattern: str) -> bool:
    if separator == "=":
        return "/" in pattern or "**" in pattern
    return pattern == "path" or "/" in pattern.replace("[^/", "") or bool(_ANY_TEXT.search(pattern))
