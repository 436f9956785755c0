"""Saying a message in the language of the request."""

import re
from datetime import timedelta

from flask import current_app, has_request_context, request
from flask_babel import gettext
from werkzeug import Response

from toolcrib.messages import Text

LANGUAGES = ("en", "zh")
_COOKIE = "toolcrib_language"


def remember_language(response: Response, language: str) -> Response:
    if language in LANGUAGES:
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        response.set_cookie(_COOKIE, language, timedelta(days=365), secure=secure, httponly=True, samesite="Lax")
    return response


def choose_language() -> str:
    if has_request_context() and request.cookies.get(_COOKIE) in LANGUAGES:
        return request.cookies[_COOKIE]
    preferences = [tag for tag, quality in request.accept_languages if quality] if has_request_context() else []
    languages = (re.split("[-_]", tag.lower())[0] for tag in preferences)
    return next((language for language in languages if language in LANGUAGES), "en")


def translate(message: str) -> str:
    if not isinstance(message, Text):
        return message
    values = {name: translate(value) for name, value in message.values.items()}
    return str(gettext(message.template, **values))
