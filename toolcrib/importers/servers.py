"""Splitting a URL into its server, which a base URL can replace, and the rest."""

import re

from toolcrib.http.urls import check_url
from toolcrib.validation import Unacceptable

# A leading variable is the whole server, unless a scheme's colon, a port or more of a host name follows it.
_SERVER = re.compile(r"\{\{[^{}]+\}\}(?![:.{-])|(?:[^/?#:]*://)?[^/?#]*")


def split_server(url: str) -> tuple[str, str]:
    server = match[0] if (match := _SERVER.match(url)) else ""
    return server, url[len(server) :]


def is_absolute(server: str) -> bool:
    try:
        return server.isprintable() and not check_url(server).placeholders
    except Unacceptable:
        return False


def join_url(server: str, path: str) -> str:
    if not path or path.startswith("?"):
        return server + path
    return server.rstrip("/") + "/" + path.removeprefix("/")
