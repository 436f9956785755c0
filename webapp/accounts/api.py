from typing import Annotated, Literal, cast

from flask import Blueprint
from typing_extensions import TypedDict

from toolcrib.messages import Text
from toolcrib.validation import Input, Trimmed
from webapp.accounts import service, tokens
from webapp.accounts.models import User
from webapp.api import Documented, Success, json_body, success
from webapp.openapi.operations import Body, operation
from webapp.origins import client_address

blueprint = Blueprint("auth", __name__, url_prefix="/api/auth")


class _Refresh(Input):
    refresh_token: Trimmed | None = None


class Tokens(TypedDict):
    access_token: Annotated[str, Documented("The Bearer token for everything under `/api/user`.")]
    refresh_token: Annotated[str, Documented("Lasts 30 days.")]
    token_type: Literal["Bearer"]
    expires_in: Annotated[int, Documented("The seconds for which the access token lasts.")]


@blueprint.post("/login")
@operation(
    "log_in",
    Body(service.Login, {"email": "EMAIL", "password": "PASSWORD"}),
    refusals="invalid_arguments unauthorized rate_limited",
)
def login() -> Success[Tokens]:
    """Log in."""
    credentials = service.Login.read(json_body("invalid_arguments"), "invalid_arguments")
    return success(_tokens(service.authenticate(credentials, client_address())), Text("Logged in."))


@blueprint.post("/refresh")
@operation(
    "refresh_tokens",
    Body(_Refresh, {"refresh_token": "REFRESH_TOKEN"}, optional=True),
    refusals="invalid_arguments unauthorized",
)
def refresh() -> Success[Tokens]:
    """Get new tokens.

    Send the refresh token in the body, or as the Bearer token.
    """
    body = _Refresh.read(json_body("invalid_arguments", optional=True), "invalid_arguments")
    return success(_tokens(tokens.user_of(body.refresh_token or tokens.token_in_header(), "refresh")))


def _tokens(user: User) -> Tokens:
    return cast(Tokens, tokens.issue(user))
