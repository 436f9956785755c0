"""The tool that a sample request suggests: its credential in `auth`, and its values as typed arguments."""

import re
from typing import Any
from urllib.parse import quote, unquote

from toolcrib.http.headers import CONNECTION_HEADERS, GENERATED
from toolcrib.http.urls import MAX_URL_LENGTH, PLACEHOLDER
from toolcrib.importers.coerce import as_dict, is_header_name, paragraphs
from toolcrib.importers.drafts import Draft, object_schema, operation_name
from toolcrib.importers.media import JSON, MULTIPART, kind_of
from toolcrib.importers.messages import file_left_out, left_out, needs_file, text_body
from toolcrib.importers.samples.credentials import path_tokens, take_credentials
from toolcrib.importers.samples.request import Field, Sample, read_json, read_pairs
from toolcrib.importers.samples.values import VARIABLE, schema_of_value, typed
from toolcrib.names import unique
from toolcrib.schema.normalize import Schema
from toolcrib.secrets.detect import is_credential_property, looks_random

# Headers that a client adds by itself. A tool that sent the last two would get empty 304 replies.
_BROWSER_HEADERS = re.compile(r"sec-.*|:.*|host|authority|priority|te|postman-token|if-none-match|if-modified-since")
_PATH_PARAMETER = re.compile(r"\{\{?([^{}/]+)\}\}?|<([\w-]+)>|(?<=/):([A-Za-z_][\w-]*)")


def name_for(method: str, path: str) -> str:
    path = path[:MAX_URL_LENGTH]
    for token in path_tokens(path):
        path = path.replace(token, "")
    return operation_name(method, unquote(path))


def fill_draft(draft: Draft, sample: Sample) -> None:
    # A path that is cut here is still too long for the check that follows.
    path = sample.path[: 2 * MAX_URL_LENGTH]
    sample.path = _PATH_PARAMETER.sub(lambda match: f"{{{match[match.lastindex or 0].strip()}}}", path)
    content_type = _take_content_type(sample)
    document = read_json(sample.text)
    if document is None and kind_of(content_type) == "form" and re.match(r"[^\s=<{]+=", sample.text):
        sample.form, sample.text = read_pairs(sample.text), ""
    texts = {key: value for key, value in as_dict(document).items() if isinstance(value, str)}
    members = sample.form or [Field(key, value) for key, value in texts.items()]
    others = take_credentials(sample, members, draft)

    draft.server = sample.server
    draft.fields |= {"method": sample.method, "headers": {f.key: f.value for place, f in others if place == "header"}}
    fixed = [each for place, each in others if place == "query"] + [f for f in sample.query if f.value is None]
    _add_parameters(draft, sample)
    draft.path = sample.path + ("?" + "&".join(map(_pair, fixed)) if fixed else "")

    if sample.files and not sample.form:
        raise needs_file()
    draft.warn(*map(file_left_out, sample.files))
    if document is not None:
        for key in texts.keys() - {member.key for member in members}:
            del document[key]
        body = schema_of_value(document, secrets=draft.secrets)
        # cURL sends any data as a form by default, but a manual that shows JSON without the header means JSON.
        content_type = content_type if "json" in content_type.lower() else JSON
    elif sample.text:
        if kind_of(content_type) == "json":
            body = {"type": "object"}
            draft.warn(left_out("body"))
        else:
            body = schema_of_value(sample.text)
            draft.warn(text_body(content_type))
    elif sample.form or any(place == "body" for place, _ in others) or as_dict(draft.scheme).get("in") == "body":
        body = {"type": "object", "properties": _properties(sample.form, draft)}
    else:
        return
    for place, field in others:
        if place == "body":
            is_masked = is_credential_property(field.key, field.value or "", fixed=True)
            body.setdefault("properties", {})[field.key] = {"const": field.value} if is_masked else {"type": "string"}
    draft.fields["request_body"] = body
    if content_type:
        draft.fields["headers"]["Content-Type"] = content_type


def _take_content_type(sample: Sample) -> str:
    written = [each.value or "" for each in sample.headers if each.key.lower() == "content-type"]
    sample.headers = [each for each in sample.headers if each.key.lower() != "content-type"]
    content_type = written[-1] if written and not VARIABLE.search(written[-1]) else sample.content_type
    if sample.form and kind_of(content_type) not in ("form", "multipart"):
        content_type = sample.content_type
    if kind_of(content_type) != "multipart":
        return content_type
    # Browsers copy a multipart body as it was sent.
    if boundary := re.match(r"--\S+", sample.text):
        for part in sample.text.replace("\r\n", "\n").split(boundary[0]):
            head, _, value = part.partition("\n\n")
            if name := re.search(r'\bname="([^"]*)"', head):
                if "filename=" in head:
                    sample.files.append(name[1])
                else:
                    sample.form.append(Field(name[1], value.removesuffix("\n")))
        sample.text = ""
    return MULTIPART


def _pair(field: Field) -> str:
    key = quote(field.key, errors="replace")
    return key if field.value is None else f"{key}={quote(field.value, errors='replace')}"


def _add_parameters(draft: Draft, sample: Sample) -> None:
    properties = _properties([each for each in sample.query if each.value is not None], draft)
    draft.secrets += [each.key for each in sample.query if each.value is None and looks_random(each.key)]
    required = []
    headers: dict[str, Any] = {}
    dropped = []
    for header in sample.headers:
        name = header.key.lower()
        if name in CONNECTION_HEADERS:
            continue
        if _BROWSER_HEADERS.fullmatch(name):
            dropped.append(name)
        elif not is_header_name(header.key):
            # It may be a whole pasted line, secret included, so it is not repeated.
            dropped.append("header")
        elif not VARIABLE.search(GENERATED.sub("", header.value or "")):
            headers.setdefault(name, (header.key, []))[1].append(header.value or "")
        elif header.key in properties:
            dropped.append(name)
        else:
            properties[header.key] = _properties([header], draft)[header.key] | {"in": "header"}
    if dropped:
        draft.warn(left_out(", ".join(dict.fromkeys(dropped))))
    draft.fields["headers"] |= {key: ", ".join(dict.fromkeys(values)) for key, values in headers.values()}

    samples = {each.key: each for each in sample.path_fields}
    auth = as_dict(draft.fields.get("auth"))
    in_path = {}
    for name in dict.fromkeys(PLACEHOLDER.findall(sample.path)):
        if (auth.get("in"), auth.get("name")) != ("path", name):
            key = unique(f"path_{name}", properties) if name in properties else name
            sample.path = sample.path.replace(f"{{{name}}}", f"{{{key}}}")
            in_path[key] = _properties([samples.get(name, Field(name, ""))], draft)[name]
            required.append(key)
    if properties := in_path | properties:
        draft.fields["request_params"] = object_schema(properties, required)


def _properties(fields: list[Field], draft: Draft) -> dict[str, Schema]:
    by_key: dict[str, list[Field]] = {}
    for field in fields:
        by_key.setdefault(field.key, []).append(field)
    properties = {}
    for key, repeats in by_key.items():
        values = [typed("" if each.secret else each.value or "") for each in repeats]
        is_list = len(values) > 1 or key.endswith("[]")
        properties[key] = schema_of_value(values if is_list else values[0], key, draft.secrets)
        if description := paragraphs(*(each.description for each in repeats)):
            properties[key]["description"] = description
    return properties
