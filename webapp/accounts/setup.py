"""The link that creates the first admin. It works only while there is no user, and so only once."""

import hmac

from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.accounts import service
from webapp.settings import current_settings


def setup_link() -> str | None:
    site = current_settings().site
    return None if service.has_users() else f"{site.public_url or site.local_url(site.port)}/setup/{_token()}"


def check_setup_token(token: str) -> None:
    if not hmac.compare_digest(token.encode(), _token().encode()) or service.has_users():
        raise Refusal("not_found", Text("This link has been used, or is not the one that the server printed."))


def _token() -> str:
    return hmac.new(current_settings().secret_key.encode(), b"first admin", "sha256").hexdigest()[:32]
