"""A sample's headers and cookies. Each keeps its value, unless the sample leaves that open."""

import re
from dataclasses import replace

from toolcrib.http.headers import CONNECTION_HEADERS, GENERATED
from toolcrib.importers.coerce import is_header_name
from toolcrib.importers.drafts import Draft
from toolcrib.importers.messages import left_out
from toolcrib.importers.samples.arguments import Arguments
from toolcrib.importers.samples.request import Field, Sample
from toolcrib.importers.samples.values import MAX_EXAMPLE_LENGTH, VARIABLE, holds_credential, is_unknown
from toolcrib.secrets.detect import is_credential

# Headers that a client adds by itself. A tool that sent the last two would get empty 304 replies.
_BROWSER_HEADERS = re.compile(r"sec-.*|:.*|authority|priority|te|postman-token|if-none-match|if-modified-since")
# A cookie such as `lang=en`. Any other may be a session, and so stays in the Cookie header, which is a secret.
_SETTING = re.compile(r"[A-Za-z_.-]{1,15}|[0-9.]{1,5}")
_SESSION = re.compile(r"(?i)sid|sess|auth|login|remember|[cx]srf")
_PATTERN_SYNTAX = re.compile(r"[\\^$.*+?()\[\]{}|]")


def take_cookies(sample: Sample) -> list[Field]:
    """Take the cookies that are no credentials out of the sample, and leave the others in one Cookie header."""
    headers = [each for each in sample.headers if each.key.lower() == "cookie"]
    sample.headers = [each for each in sample.headers if each.key.lower() != "cookie"]
    taken = {each.key for each in (*sample.query, *sample.headers)}
    cookies, secret = [], []
    for header in headers:
        for pair in filter(None, map(str.strip, (header.value or "").split(";"))):
            name, _, value = pair.partition("=")
            is_plain = (_SETTING.fullmatch(value) or is_unknown(value)) and is_header_name(name) and name not in taken
            if is_plain and not (header.secret or _SESSION.search(name) or is_credential(name, value)):
                cookies.append(Field(name, value, fixed=True))
                taken.add(name)
            else:
                secret.append(pair)
    if secret:
        sample.headers.append(Field(headers[0].key, "; ".join(secret)))
    return cookies


def add_headers(sample: Sample, arguments: Arguments, draft: Draft) -> None:
    fixed: dict[str, tuple[str, list[str]]] = {}
    dropped = []
    for header in sample.headers:
        name, value = header.key.lower(), header.value or ""
        is_argument = header.optional or is_unknown(GENERATED.sub("", value))
        if name in CONNECTION_HEADERS or (name == "host" and value == sample.server.partition("://")[2]):
            continue
        if not is_header_name(header.key):
            # It may be a whole pasted line, secret included, so it is not repeated.
            dropped.append("header")
        elif _BROWSER_HEADERS.fullmatch(name) or (
            is_argument and (name == "host" or header.key in arguments.properties)
        ):
            dropped += [] if header.optional else [name]
        elif is_argument:
            arguments.add_fields([replace(header, fixed=False)], "header")
            arguments.properties[header.key] |= _pattern(value)
        else:
            key, values = fixed.setdefault(name, (header.key, []))
            values.append(value)
            # A Referer, for one, may quote a URL with its key.
            if holds_credential(value[:MAX_EXAMPLE_LENGTH]):
                draft.fields.setdefault("secrets", {})[f"headers.{key}"] = True
    if dropped:
        draft.warn(left_out(", ".join(dict.fromkeys(dropped))))
    draft.fields["headers"] |= {key: ", ".join(dict.fromkeys(values)) for key, values in fixed.values()}


def _pattern(value: str) -> dict[str, str]:
    """For `org-{{id}}`, a rule that refuses a value without the `org-`."""
    pieces = VARIABLE.split(value)
    start, end = (_PATTERN_SYNTAX.sub(r"\\\g<0>", piece) for piece in (pieces[0], pieces[-1]))
    return {"pattern": f"^{start}.+{end}$"} if len(pieces) > 1 and 0 < len(start + end) <= 200 else {}
