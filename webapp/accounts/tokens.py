"""The JSON API's access and refresh tokens."""

import time
from datetime import timedelta
from functools import lru_cache
from typing import Any

from flask import g, request
from flask_jwt_extended import create_access_token, create_refresh_token, decode_token
from flask_jwt_extended.exceptions import JWTExtendedException
from jwt import ExpiredSignatureError, PyJWTError

from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.accounts.models import User
from webapp.accounts.service import user_with_token
from webapp.extensions import release_before_body
from webapp.settings import current_settings

ACCESS_LIFETIME = timedelta(hours=1)
REFRESH_LIFETIME = timedelta(days=30)


def issue(user: User) -> dict[str, Any]:
    claims = {"generation": user.token_generation}
    return {
        "access_token": create_access_token(str(user.id), additional_claims=claims),
        "refresh_token": create_refresh_token(str(user.id), additional_claims=claims),
        "token_type": "Bearer",
        "expires_in": int(ACCESS_LIFETIME.total_seconds()),
    }


def token_in_header() -> str:
    credentials = request.authorization
    return (credentials.token or "") if credentials and credentials.type == "bearer" else ""


@lru_cache(maxsize=1024)
def _verified(token: str, _key: str) -> dict[str, Any]:
    """A client sends the same token many times, and only its expiry can change."""
    return decode_token(token)


def user_of(token: str, kind: str) -> User:
    try:
        claims = _verified(token, current_settings().secret_key)
        if claims["exp"] <= time.time():
            raise ExpiredSignatureError
    except ExpiredSignatureError:
        raise Refusal("unauthorized", Text("The token has expired. Refresh it, or log in again.")) from None
    except (PyJWTError, JWTExtendedException):
        claims = {}
    user = user_with_token(claims["sub"], claims["generation"]) if claims.get("type") == kind else None
    if user is None:
        raise Refusal("unauthorized", Text("The token is missing or not valid. Log in, and send it as a Bearer token."))
    return user


def require_access_token() -> None:
    g.user = user_of(token_in_header(), "access")
    release_before_body()


def current_user() -> User:
    user: User = g.user
    return user
