"""Who is calling and under which name, also behind a reverse proxy; and the headers that guard every reply."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request

from servicekit.settings import authority, is_loopback
from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.settings import current_settings

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def init_app(app: Flask) -> None:
    app.before_request(_check_host_and_origin)
    app.after_request(_add_headers)


def client_address() -> str:
    """The nearest address that is not a trusted proxy. Whatever stands further left, the client could have written."""
    forwarded = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
    client = request.remote_addr or ""
    while forwarded and _is_trusted_proxy(client):
        client = forwarded.pop()
    return client


def manager_public_url() -> str:
    """Where users reach /mcp and /v1."""
    settings = current_settings()
    site = settings.site
    if site.listens_everywhere and not (site.public_url or settings.external_manager_url):
        return "http://" + authority(_host_name(request.host_url), site.manager_port)
    return site.public_url or settings.manager_url


def _is_trusted_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in current_settings().trusted_proxies)
    except ValueError:
        return False


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _check_host_and_origin() -> None:
    site = current_settings().site
    host = _host_name(request.host_url)
    public_host = _host_name(site.public_url or "")
    # With no public name, any name will do, except on loopback: there a strange one means DNS rebinding.
    strict = site.public_url or (is_loopback(site.host) and is_loopback(request.environ.get("SERVER_NAME", "")))
    if strict and host != public_host and not is_loopback(host) and request.path != "/healthz":
        raise Refusal(
            "bad_request", Text("This server does not go by that host name. The operator can set PUBLIC_URL.")
        )
    if (
        request.origin
        and request.method not in ("GET", "HEAD")
        and _host_name(request.origin) not in {host, public_host or host}
    ):
        raise Refusal("forbidden", Text("Requests from another site are not accepted."))


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
