"""The body that cURL's data, form and upload options make. A file is never read."""

import re
from urllib.parse import quote

from toolcrib.importers.curl.options import DATA, PARTS, Options
from toolcrib.importers.drafts import Draft, Unusable
from toolcrib.importers.media import FORM, JSON, MULTIPART
from toolcrib.importers.samples.request import Field, Sample, read_pairs
from toolcrib.messages import Text

# A part's content, which quotes protect, and then its settings, such as `;type=image/png`.
_PART = re.compile(
    r'(?s)(?P<source>[@<]?)(?:"(?P<quoted>(?:[^"\\]|\\.)*+)"(?=\s*+(?:;|\Z))|(?P<plain>.*?))(?P<rest>;.*)?'
)
_SETTINGS = re.compile(r";\s*(?=(?:type|filename|headers|encoder)=)")


def add_body(options: Options, sample: Sample, draft: Draft) -> None:
    names = {name for name, _ in options}
    data = [(name, value) for name, value in options if name in DATA]
    if sum([bool(data) and "get" not in names, bool(names & PARTS), "upload-file" in names]) > 1:
        raise Unusable(Text("It has more than one kind of body. Keep one of -d, -F and -T."))
    if "json" in names:
        written = {each.key.lower() for each in sample.headers}
        sample.headers += [Field(key, JSON) for key in ("Content-Type", "Accept") if key.lower() not in written]
    if names & PARTS:
        sample.form = [_part(name, value) for name, value in options if name in PARTS]
        sample.content_type = MULTIPART
    elif "upload-file" in names:
        sample.is_file = True
        if sample.path.endswith("/") or not sample.path:
            sample.path = (sample.path or "/") + quote(re.split(r"[/\\]", dict(options)["upload-file"])[-1])
    elif any(name not in ("data-raw", "data-urlencode") and value.startswith("@") for name, value in data):
        if len(data) > 1 or "get" in names:
            raise Unusable(Text("Part of its data comes from a file. Write that part into the command."))
        _add_file(*data[0], sample, draft)
    elif data:
        pieces = [url_encoded(value) if name == "data-urlencode" else value for name, value in data]
        text = ("" if "json" in names else "&").join(pieces)
        if "get" in names:
            sample.query += read_pairs(text)
        else:
            sample.text, sample.content_type = text, FORM


def url_encoded(value: str) -> str:
    """`name=text` has its text escaped, and `name@file` takes it from a file."""
    key, equals, text = value.partition("=")
    if equals:
        return (f"{key}=" if key else "") + quote(text, safe="", errors="replace")
    key, at, _ = value.partition("@")
    return (f"{key}=" if key else "") + "{{file}}" if at else quote(value, safe="", errors="replace")


def _add_file(option: str, source: str, sample: Sample, draft: Draft) -> None:
    """A model writes JSON and text more easily than it passes a file, so only other data is a file argument."""
    declared = "".join(each.value or "" for each in sample.headers if each.key.lower() == "content-type").lower()
    is_json = "json" in declared or (not declared and source.lower().endswith(".json"))
    sample.content_type = JSON if is_json else FORM
    if option == "data-binary" and not is_json:
        sample.is_file = True
    else:
        sample.text = "{{body}}"
        draft.warn(Text("The body comes from a file, so what it holds is unknown."))


def _part(option: str, written: str) -> Field:
    key, _, content = written.partition("=")
    if option == "form-string" or not (match := _PART.fullmatch(content)):
        return Field(key, content)
    # cURL drops any other text after a semicolon, which its user cannot have meant.
    tail, *settings = _SETTINGS.split(match["rest"] or "")
    text = match["plain"] + tail if match["quoted"] is None else re.sub(r'\\(["\\])', r"\1", match["quoted"])
    content_type = next((each.removeprefix("type=").strip('"') for each in settings if each.startswith("type=")), "")
    if match["source"] == "@":
        return Field(key, None, is_file=True, content_type=content_type)
    return Field(key, "{{file}}" if match["source"] else text, content_type=content_type)
