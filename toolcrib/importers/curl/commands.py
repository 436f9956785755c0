"""cURL commands, as browsers copy them and manuals print them."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from toolcrib.importers.coerce import as_number
from toolcrib.importers.curl.shell import split_commands
from toolcrib.importers.drafts import Draft, Source, Unusable, limit_operations
from toolcrib.importers.media import FORM, JSON, MULTIPART
from toolcrib.importers.messages import left_out, missing, needs_file, unsupported_scheme
from toolcrib.importers.samples.request import Field, Sample, read_pairs
from toolcrib.importers.samples.tools import fill_draft, name_for
from toolcrib.importers.servers import split_server
from toolcrib.messages import Text

_SHORT = {"X": "request", "H": "header", "d": "data", "F": "form", "u": "user", "b": "cookie", "A": "user-agent"}
_SHORT |= {"e": "referer", "G": "get", "I": "head", "T": "upload-file", "m": "max-time", "k": "insecure", "x": "proxy"}
_SHORT |= {"o": "output", "w": "write-out", "D": "dump-header", "c": "cookie-jar", "E": "cert", "K": "config"}
_SHORT |= {"U": "proxy-user", "r": "range", "C": "continue-at", "z": "time-cond", "n": "netrc"}
_DATA = {"data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json"}
_HEADERS = {"user-agent": "User-Agent", "referer": "Referer", "cookie": "Cookie"}
_SCHEMES = {"digest", "ntlm", "negotiate", "aws-sigv4"}
_WITH_VALUE = _DATA | {*_HEADERS, "request", "header", "form", "form-string", "user", "url", "url-query", "max-time"}
_WITH_VALUE |= {"oauth2-bearer", "upload-file", "output", "write-out", "dump-header", "cookie-jar", "cert", "key"}
_WITH_VALUE |= {"cacert", "capath", "pass", "config", "proxy", "proxy-user", "proxy-header", "noproxy", "range"}
_WITH_VALUE |= {"continue-at", "time-cond", "connect-timeout", "retry", "retry-delay", "retry-max-time", "max-redirs"}
_WITH_VALUE |= {"resolve", "connect-to", "interface", "unix-socket", "limit-rate", "aws-sigv4", "ciphers", "cert-type"}
# These change how cURL prints or connects, not what it asks for.
_IGNORED = re.compile(
    r"[sSvifLlgNOJ#046]|silent|show-error|verbose|include|fail.*|location.*|globoff|compressed|no-.*|http\d.*|basic"
    r"|output|remote-.*|write-out|dump-header|progress-bar|cookie-jar|connect-timeout|max-redirs|path-as-is|ipv[46]"
)

Options = list[tuple[str, str]]


def read_curl(text: str) -> Source:
    commands = (words[1:] if words[0] in ("$", "%") else words for words in split_commands(_without_prompts(text)))
    calls = limit_operations(words[1:] for words in commands if words and words[0].lower() in ("curl", "curl.exe"))
    return Source("curl", "", [_draft(list(_options(words))) for words in calls])


def _without_prompts(text: str) -> str:
    return re.sub(r"(?m)^> (?=curl| *-)", "  ", text)


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each option under its long name, with its value."""
    rest = iter(words)
    for word in rest:
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            yield name, next(rest, "") if name in _WITH_VALUE and not equals else value
        elif word.startswith("-"):
            for position, letter in enumerate(word[1:], 2):
                name = _SHORT.get(letter, letter)
                if name in _WITH_VALUE:
                    yield name, word[position:] or next(rest, "")
                    break
                yield name, ""
        elif word.strip():
            yield "url", word.strip()


def _draft(options: Options) -> Draft:
    last = dict(options)
    urls = [value for name, value in options if name == "url"]
    url = next((url for url in urls if "://" in url), urls[0] if urls else "")
    server, rest = split_server(url)
    if server and "://" not in server and not server.startswith("{{"):
        server = "http://" + server
    path, _, query = rest.partition("#")[0].partition("?")
    sample = Sample(_method(last), server, path, query=read_pairs(query))
    draft = Draft(name_for(sample.method, path))
    draft.fields["description"] = draft.name.replace("_", " ")
    if len(urls) > 1:
        draft.warn(Text("Only the first URL was read. Check the command's quotes."))
    with draft.skip_if_unusable():
        if not url:
            raise Unusable(missing("url"))
        for name, value in options:
            _apply(name, value, sample, draft)
        if schemes := sorted(_SCHEMES & last.keys()):
            draft.warn(unsupported_scheme(schemes[0]))
            sample.auth = None
        _add_data(options, sample, draft)
        fill_draft(draft, sample)
    return draft


def _method(options: dict[str, str]) -> str:
    sends = "get" not in options and bool(options.keys() & (_DATA | {"form", "form-string"}))
    implied = "HEAD" if "head" in options else "PUT" if "upload-file" in options else "POST" if sends else "GET"
    return options.get("request", implied).strip().upper()


def _apply(name: str, value: str, sample: Sample, draft: Draft) -> None:
    if name == "header":
        key, colon, text = value.partition(":")
        # "Name:" removes a header, and "Name;" sends an empty one.
        if text.strip() or not colon:
            sample.headers.append(Field(key.strip().removesuffix(";"), text.strip()))
    elif name in _HEADERS and (name != "cookie" or "=" in value):
        sample.headers.append(Field(_HEADERS[name], value))
    elif name == "user":
        username, _, password = value.partition(":")
        sample.auth = {"type": "basic", "username": username, "password": password}
    elif name == "oauth2-bearer":
        sample.auth = {"type": "bearer", "key": value}
    elif name in ("form", "form-string"):
        key, _, text = value.partition("=")
        sample.content_type = MULTIPART
        if name == "form-string":
            sample.form.append(Field(key, text))
        elif text.startswith("@"):
            sample.files.append(key)
        else:
            text = re.sub(r'(?s)\A"(.*)"\Z', lambda match: match[1].replace('\\"', '"'), text.partition(";type=")[0])
            sample.form.append(Field(key, "" if text.startswith("<") else text))
    elif name == "url-query":
        sample.query += read_pairs(_encoded(value))
    elif name == "upload-file":
        raise needs_file()
    elif name == "max-time" and (seconds := as_number(value)):
        draft.fields["timeout"] = min(max(int(seconds), 1), 300)
    elif name not in _DATA | _SCHEMES | {"url", "request", "get", "head"} and not _IGNORED.fullmatch(name):
        draft.warn(left_out(("--" if len(name) > 1 else "-") + name))


def _add_data(options: Options, sample: Sample, draft: Draft) -> None:
    names = {name for name, _ in options}
    pieces = []
    for name, value in options:
        if name == "data-urlencode":
            pieces.append(_encoded(value))
        elif name in _DATA and name != "data-raw" and value.startswith("@"):
            types = [each.value or "" for each in sample.headers if each.key.lower() == "content-type"]
            if name == "data-binary" and not re.search("json|xml|text", "".join(types)):
                raise needs_file()
            draft.warn(Text("The body comes from a file, so what it holds is unknown."))
            pieces.append("{}" if not types or "json" in types[-1] else "{{body}}")
        elif name in _DATA:
            pieces.append(value)
    if "get" in names:
        sample.query += read_pairs("&".join(pieces))
    elif pieces:
        sample.text = ("" if "json" in names else "&").join(pieces)
        sample.content_type = JSON if "json" in names else FORM
    if "json" in names and not any(each.key.lower() == "accept" for each in sample.headers):
        sample.headers.append(Field("Accept", JSON))


def _encoded(value: str) -> str:
    """`name=text` has its text escaped, and `name@file` takes it from a file."""
    key, equals, text = value.partition("=")
    if equals:
        return (f"{key}=" if key else "") + quote(text, safe="")
    return value.partition("@")[0] + "=" if "@" in value else quote(value, safe="")
