"""Joining arguments to the pairs that a tool's query or Cookie header already has, so that no key goes out twice."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import Any
from urllib.parse import quote

from toolcrib.arguments.parameters import PARAMS, Parameter
from toolcrib.arguments.signature import Signature, Values
from toolcrib.errors import Refusal
from toolcrib.messages import Text, excerpt
from toolcrib.request import styles

# A key as it is meant, and the whole `key=value` as it is sent.
Pair = tuple[str, str]

# What a cookie's value can hold besides letters, digits and `%` (RFC 6265, 4.1.1).
_COOKIE_SIGNS = "!#$&'()*+-./:<=>?@[]^_`{|}~"
_COOKIE_NAME_SIGNS = _COOKIE_SIGNS.replace("=", "")
_UNFIT_FOR_COOKIE = re.compile(r"[^ -~]|;")


class _Source(IntEnum):
    """Where an argument's value for a key came from. A later one takes the key from an earlier one."""

    MEMBER_DEFAULT = 0
    DEFAULT = 1
    UNDECLARED = 2
    PASSED = 3
    CONST = 4


def cookies_in(header: str) -> list[Pair]:
    return [(cookie.partition("=")[0].strip(), cookie.strip()) for cookie in header.split(";") if cookie.strip()]


def secret_cookie(name: str, value: str) -> Pair:
    return name, f"{name}={quote(value, safe=_COOKIE_SIGNS + '%')}"


def join_pairs(
    own: Sequence[Pair],
    arguments: list[tuple[Parameter, Any]],
    values: Values,
    signature: Signature,
    secret_keys: Collection[str] = (),
) -> list[str]:
    """The pairs to send. `secret_keys` are credentials among `own` that the signature cannot see, in lower case."""
    own_keys = dict(own)
    # Only an object brings keys other than its own, so most calls have nothing to settle.
    if not secret_keys and not any(isinstance(value, dict) or each.key in own_keys for each, value in arguments):
        pairs = list(own)
        for parameter, value in arguments:
            pairs += _written(parameter, value, signature)
        return [pair for _, pair in pairs]
    # For each key, the arguments that would send it, each with its pairs.
    wanted: dict[str, dict[Parameter, list[str]]] = {}
    for parameter, value in arguments:
        if value == []:
            wanted.setdefault(parameter.key, {})[parameter] = []
        for key, pair in _written(parameter, value, signature):
            wanted.setdefault(key, {}).setdefault(parameter, []).append(pair)
    added, replaced = [], set()
    for key, rivals in wanted.items():
        is_secret = key.lower() in secret_keys
        if len(rivals) == 1 and key not in own_keys and not is_secret:
            [winner] = rivals
        else:
            sources = {parameter: _source(parameter, key, values, signature) for parameter in rivals}
            winner = max(sources, key=sources.__getitem__)
            if (key in own_keys or is_secret) and sources[winner] <= _Source.DEFAULT:
                continue
            if is_secret:
                raise signature.refusal(PARAMS, winner.key, Text("An argument cannot set a credential."))
            if key in own_keys and sources[winner] == _Source.UNDECLARED:
                raise _twice(winner, key, signature)
            for parameter, source in sources.items():
                if parameter != winner and source > _Source.DEFAULT:
                    raise _twice(parameter, key, signature)
            replaced.add(key)
        added += rivals[winner]
    return [pair for key, pair in own if key not in replaced] + added


def _source(parameter: Parameter, key: str, values: Values, signature: Signature) -> _Source:
    shape = signature.part_shapes[PARAMS].properties.get(parameter.key)
    if shape is None:
        return _Source.UNDECLARED
    passed, otherwise = values.passed.get(parameter.key), _Source.DEFAULT
    value = values[PARAMS][parameter.key]
    if isinstance(value, dict) and parameter.explode and parameter.style != "deepObject" and not shape.all("const"):
        shape, otherwise = shape.for_value(value).properties.get(key), _Source.MEMBER_DEFAULT
        passed = (passed or {}).get(key)
        if shape is None:
            return otherwise if passed is None else _Source.UNDECLARED
    return _Source.CONST if shape.all("const") else otherwise if passed is None else _Source.PASSED


def _twice(parameter: Parameter, key: str, signature: Signature) -> Refusal:
    message = Text('The request already has a value for "%(key)s".', key=excerpt(key, 100))
    return signature.refusal(PARAMS, parameter.key, message)


def _written(parameter: Parameter, value: Any, signature: Signature) -> Iterator[Pair]:
    in_query = parameter.place == "query"
    spell = styles.escape if in_query else partial(_cookie, parameter, signature)
    for key, text in styles.pairs(parameter, value, spell):
        signature.guard_credential(PARAMS, parameter.key, parameter.place, key)
        yield key, f"{styles.escape(key) if in_query else quote(key, safe=_COOKIE_NAME_SIGNS)}={text}"


def _cookie(parameter: Parameter, signature: Signature, text: str) -> str:
    if parameter.style != "cookie":
        # Many servers do not decode cookies, so only what cannot stand in one is escaped.
        return quote(text, safe=_COOKIE_SIGNS)
    if _UNFIT_FOR_COOKIE.search(text):
        raise signature.refusal(PARAMS, parameter.key, Text('A cookie can hold only printable ASCII, and no ";".'))
    return text
