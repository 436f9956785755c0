"""Writing a request's body in the format that its Content-Type names."""

import mimetypes
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any
from urllib.parse import quote

from urllib3 import encode_multipart_formdata
from urllib3.fields import RequestField

from toolcrib import jsontext
from toolcrib.arguments.parameters import Parameter
from toolcrib.http.headers import parse_content_type
from toolcrib.http.media_types import body_format
from toolcrib.request import styles
from toolcrib.request.xml import write_xml
from toolcrib.schema.files import File, is_media_type
from toolcrib.schema.resolved import Shape
from toolcrib.validation import Unacceptable


def encode_body(
    body: Any, shape: Shape, content_type: str, declared: Mapping[str, Parameter], boundary: Callable[[], str]
) -> tuple[bytes, str]:
    """Return the bytes, and the Content-Type to send with them. Raises Unacceptable with the keys within the body."""
    if isinstance(body, File):
        # A range such as `image/*` says what the API takes, not what this is.
        fixed = "" if "*" in content_type else content_type
        return _file(body, fixed or body.content_type, shape.for_value(body).get("contentMediaType"))
    content_type = content_type or "application/json"
    written_as = body_format(content_type)
    if written_as not in ("form", "multipart") or not isinstance(body, dict):
        return _document(body, shape, content_type), content_type
    members = [(declared.get(key) or Parameter(key, "body"), value) for key, value in body.items()]
    if written_as == "multipart":
        shape = shape.for_value(body)
        parts = [part for each, value in members for part in _parts(each, value, shape.member(each.key))]
        return encode_multipart_formdata(parts, boundary())
    escape = partial(quote, safe="*", encoding=parse_content_type(content_type)[1].codec_info.name)
    pairs = (pair for parameter, value in members for pair in styles.pairs(parameter, value, escape))
    return "&".join(f"{escape(key)}={text}" for key, text in pairs).encode(), content_type


def _document(value: Any, shape: Shape, content_type: str, part_name: str = "") -> bytes:
    written_as, encoding = body_format(content_type), parse_content_type(content_type)[1]
    if written_as == "ndjson":
        text = _lines(value)
    elif isinstance(value, str) and (written_as not in ("json", "merge_patch") or (part_name and _is_json(value))):
        text = value
    elif written_as == "xml":
        text = write_xml(value, shape, encoding.name, part_name)
    else:
        text = jsontext.dumps(value)
    return text.encode(encoding.codec_info.name)


def _lines(value: Any) -> str:
    if isinstance(value, str):
        return value + "\n" if value and not value.endswith("\n") else value
    return "".join(jsontext.dumps(item) + "\n" for item in (value if isinstance(value, list) else [value]))


def _file(file: File, content_type: str, default_type: Any) -> tuple[bytes, str]:
    """The bytes and their type. Without a usable one, that is what the file's name suggests."""
    if not content_type and is_media_type(default_type):
        content_type = default_type
    elif not content_type:
        suggested, compression = mimetypes.guess_type(file.filename)
        content_type = suggested if suggested and not compression else "application/octet-stream"
    charset = parse_content_type(content_type)[1].codec_info.name
    return file.content if file.text is None else file.text.encode(charset), content_type


def _parts(parameter: Parameter, value: Any, shape: Shape, list_type: Any = None) -> Iterator[RequestField]:
    """The parts for one member of a multipart body. `list_type` is that of the list which holds the value."""
    key, shape = parameter.key, shape.for_value(value)
    content_type = shape.get("contentMediaType", list_type)
    if isinstance(value, File):
        yield _file_part(key, value, content_type)
    elif isinstance(value, list) and _has_part_for_each_item(value, shape, content_type):
        for item in value:
            yield from _parts(parameter, item, shape.items, content_type)
    elif value is not None and is_media_type(content_type):
        try:
            yield _part(key, _document(value, shape, content_type, key), content_type)
        except Unacceptable as error:
            raise Unacceptable(error.message, key, *error.keys) from None
    else:
        # `deepObject` makes a field of each member, such as `user[avatar]`, and that may be a file.
        for name, text in styles.pairs(parameter, value, lambda text: text):
            yield _file_part(name, text, None) if isinstance(text, File) else _part(name, text.encode())


def _has_part_for_each_item(items: list[Any], shape: Shape, content_type: Any) -> bool:
    if any(isinstance(item, File) for item in items) or (not items and shape.items.is_file):
        return True
    if is_media_type(content_type):
        return body_format(content_type) == "other"
    return is_media_type(shape.items.get("contentMediaType"))


def _is_json(text: str) -> bool:
    """In JSON Schema, a string with a JSON `contentMediaType` holds JSON already, which must not be quoted again."""
    try:
        return isinstance(jsontext.loads(text), dict | list)
    except ValueError:
        return False


def _file_part(name: str, file: File, default_type: Any) -> RequestField:
    return _part(name, *_file(file, file.content_type, default_type), file.filename or name)


def _part(name: str, content: bytes, content_type: str | None = None, filename: str | None = None) -> RequestField:
    part = RequestField(name, content, filename)
    part.make_multipart(content_type=content_type)
    return part
