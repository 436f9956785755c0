"""An OpenAPI description in several files, uploaded as a ZIP. It is read in memory, and nothing outside it is read."""

import io
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from toolcrib.errors import Refusal, invalid
from toolcrib.importers.coerce import as_dict, storable
from toolcrib.importers.documents import Parser, decode
from toolcrib.importers.graphs import reachable
from toolcrib.messages import Text, excerpt

MAX_FILES = 10_000
# Of the JSON and YAML files together, once unpacked. No other file is unpacked.
MAX_UNPACKED_BYTES = 20 * 1024 * 1024

_EXTENSIONS = (".json", ".yaml", ".yml")
_ROOT_NAMES = {stem + extension for stem in ("openapi", "swagger") for extension in _EXTENSIONS}
_VERSION = re.compile(rb"""\b(openapi|swagger)["']?\s*+:\s*+["']?[23]""")
_DIRECTORY_ENTRY = b"PK\x01\x02"


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_archive(content: bytes, parser: Parser) -> tuple[dict[str, Any], dict[str, Any]]:
    """The root document, and the others by name. In each, a `$ref` to another is rewritten as `NAME#POINTER`."""
    documents: dict[str, Any] = {}
    # A file that cannot be parsed matters only if the description needs it.
    faults: dict[str, Refusal] = {}
    roots = []
    for name, file in _unpack(content).items():
        try:
            document = documents[name] = parser.parse(decode(file))
        except Refusal as refusal:
            cause = Text("%(field)s: %(message)s", field=_listed([name]), message=refusal.details[0].message)
            faults[name] = invalid(refusal.code, "", cause)
            if refusal.code == "too_large":
                raise faults[name] from None
            if _VERSION.search(file):
                roots.append(name)
        else:
            if as_dict(document).keys() & {"openapi", "swagger"} and (
                document.get("paths") or document.get("x-ms-paths")
            ):
                roots.append(name)
    links = {name: list(_links(document)) for name, document in documents.items()}
    uses = {name: {_resolve(name, owner[key])[0] for owner, key in found} for name, found in links.items()}
    root = _choose_root(roots, documents, uses)
    needed = sorted(reachable(root, uses))
    if broken := next((name for name in needed if name in faults), None):
        raise faults[broken]
    for name in needed:
        for owner, key in links.get(name, ()):
            target, pointer = _resolve(name, owner[key])
            owner[key] = ("" if target == root else target) + (f"#{pointer}" if pointer else "")
    return documents[root], {name: documents[name] for name in needed if name in documents and name != root}


def _unpack(content: bytes) -> dict[str, bytes]:
    # Counted before the library lists them, which takes long for very many.
    if content.count(_DIRECTORY_ENTRY) > MAX_FILES:
        raise invalid("too_large", "", Text("A ZIP may hold at most %(limit)s files.", limit=MAX_FILES))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            wanted = {name: each for each in archive.infolist() if _is_wanted(name := _name_of(each))}
            if sum(max(each.file_size, each.compress_size) for each in wanted.values()) > MAX_UNPACKED_BYTES:
                raise invalid("too_large", "", Text("The ZIP's JSON and YAML files may be at most 20 MiB in all."))
            return {name: _read(archive, each) for name, each in wanted.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError):
        message = Text("The ZIP cannot be read. Make it again, with the usual compression and no password.")
        raise invalid("invalid_config", "", message) from None


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # A file may be larger than it claims. The library stops early only for these methods, and only if given a size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _name_of(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    # macOS and Info-ZIP write names in UTF-8 without saying so.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return _normal(name)


def _normal(path: str) -> str:
    return posixpath.normpath(unicodedata.normalize("NFC", path).replace("\\", "/"))


def _is_wanted(name: str) -> bool:
    is_metadata = "__MACOSX" in name.split("/") or posixpath.basename(name).startswith("._")
    return name.lower().endswith(_EXTENSIONS) and not is_metadata


def _links(document: Any) -> Iterator[tuple[dict[str, Any], str]]:
    """The object and the key of each reference: a `$ref`, or an entry in a discriminator that is not a bare name."""
    waiting, seen = [document], set()
    while waiting:
        node = waiting.pop()
        if not isinstance(node, dict | list) or id(node) in seen:
            continue
        seen.add(id(node))
        waiting += node.values() if isinstance(node, dict) else node
        if isinstance(node, dict) and isinstance(node.get("$ref"), str):
            yield node, "$ref"
        if isinstance(node, dict) and "propertyName" in node:
            mapping = as_dict(node.get("mapping"))
            entries = [(node, "defaultMapping"), *((mapping, key) for key in mapping if id(mapping) not in seen)]
            seen.add(id(mapping))
            for owner, key in entries:
                if isinstance(value := owner.get(key), str) and ("/" in value or value.lower().endswith(_EXTENSIONS)):
                    yield owner, key


def _resolve(source: str, reference: str) -> tuple[str, str]:
    """The file and the pointer that a reference in the file `source` means."""
    path, _, pointer = reference.partition("#")
    if not path or "://" in path:
        return path or source, pointer
    return _normal(posixpath.join(posixpath.dirname(source), unquote(path))), pointer


def _choose_root(roots: list[str], documents: dict[str, Any], uses: dict[str, set[str]]) -> str:
    if not roots:
        message = Text(
            'The ZIP has no root file: a .json, .yaml or .yml file with "openapi" or "swagger", and "paths".'
        )
        raise invalid("invalid_config", "", message)
    referred = {used for name, targets in uses.items() for used in targets if used != name}
    roots = [name for name in roots if name not in referred] or roots
    top = posixpath.commonprefix([posixpath.dirname(name) + "/" for name in roots]).rpartition("/")[0]
    usual = [name for name in roots if name.lower() in {posixpath.join(top, each).lower() for each in _ROOT_NAMES}]
    first, *others = usual or roots
    # Some generators write the same description as JSON and as YAML.
    if all(
        posixpath.dirname(name) == posixpath.dirname(first) and documents.get(name, name) == documents.get(first)
        for name in others
    ):
        return first
    message = Text(
        "The ZIP has several root files: %(names)s. Keep one, or name only that one openapi.yaml, in the top folder.",
        names=_listed(roots),
    )
    raise invalid("invalid_config", "", message)


def _listed(names: list[str]) -> str:
    return storable(excerpt(", ".join(sorted(names))))
