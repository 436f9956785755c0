"""How tool files reach an agent, and how a Pod says which revision it runs."""

import gzip
import json
from pathlib import Path

REVISION_HEADER = "Toolcrib-Revision"


def write_tool_files(folder: Path, files: list[str]) -> None:
    for number, code in enumerate(files):
        (folder / f"tool_{number:05}.py").write_text(code, encoding="utf-8")


def pack_tool_files(files: list[str], part_bytes: int) -> dict[str, bytes]:
    """One archive, cut into named parts, since even a single file can outgrow a ConfigMap."""
    archive = gzip.compress(json.dumps(files).encode(), compresslevel=6, mtime=0)
    starts = range(0, len(archive), part_bytes)
    return {f"tools.json.gz.{number:03}": archive[start : start + part_bytes] for number, start in enumerate(starts)}


def unpack_tool_files(parts: Path) -> list[str]:
    archive = b"".join(part.read_bytes() for part in sorted(parts.glob("tools.json.gz.*")))
    return list(json.loads(gzip.decompress(archive)))
