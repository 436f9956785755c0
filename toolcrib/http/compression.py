"""Undoing a reply's Content-Encoding. aiohttp can do that, but it accepts half of a gzip or brotli stream."""

import zlib
from typing import Any

import brotli  # type: ignore[import-untyped]

from toolcrib.errors import CallError
from toolcrib.messages import Text, excerpt

ACCEPTED = "gzip, deflate, br"
# A gzip body may be several streams in a row, and each costs a copy of the rest.
_MOST_STREAMS = 1024


class Decompressor:
    def __init__(self, encoding: str) -> None:
        self._encoding, self._streams = encoding, 0
        self._stream: Any = None

    def feed(self, piece: bytes, limit: int) -> bytes:
        """Stops soon after `limit` bytes of output, after which it must not be fed again."""
        try:
            if self._encoding == "br":
                self._stream = self._stream or brotli.Decompressor()
                return bytes(self._stream.process(piece, output_buffer_limit=limit))
            return self._inflate(piece, limit)
        except (zlib.error, brotli.error):
            raise self._broken() from None

    def finish(self) -> None:
        if self._stream and not (self._stream.is_finished() if self._encoding == "br" else self._stream.eof):
            raise self._broken()

    def _inflate(self, piece: bytes, limit: int) -> bytes:
        output = bytearray()
        while piece and len(output) < limit:
            # Servers add a line break or zeros after the end, and no stream starts with those.
            if self._stream and self._stream.eof and not (piece := piece.lstrip(b"\0\r\n\t ")):
                break
            if self._stream is None or self._stream.eof:
                self._streams += 1
                if self._streams > _MOST_STREAMS:
                    raise self._broken()
                # Some servers send deflate without the zlib header, whose first byte ends in 8.
                is_bare = self._encoding == "deflate" and piece[0] & 0xF != 8
                self._stream = zlib.decompressobj(-zlib.MAX_WBITS if is_bare else zlib.MAX_WBITS + 32)
            output += self._stream.decompress(piece, limit - len(output))
            piece = self._stream.unused_data
        return bytes(output)

    def _broken(self) -> CallError:
        return CallError(
            "connect", Text("The reply's %(encoding)s data is incomplete or damaged.", encoding=self._encoding)
        )


def decompressor_for(content_encoding: str) -> Decompressor | None:
    """Names that are no compression, such as `identity` or a misplaced `utf-8`, are ignored."""
    known = ("gzip", "x-gzip", "deflate", "br")
    names = [name for part in content_encoding.lower().split(",") if (name := part.strip()) in (*known, "zstd")]
    if len(names) > 1 or "zstd" in names:
        encoding = excerpt(", ".join(names), 50)
        raise CallError(
            "connect", Text("The reply is compressed as %(encoding)s, which was not asked for.", encoding=encoding)
        )
    return Decompressor(names[0]) if names else None
