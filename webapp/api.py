"""Reading JSON requests and writing the envelope."""

from typing import Any, Generic, Self, TypeVar

from flask import Response, request
from pydantic import Field, GetJsonSchemaHandler

from toolcrib import jsontext
from toolcrib.messages import Text
from toolcrib.validation import Input
from webapp.i18n import translate

T = TypeVar("T")


# As a view's return type, each of these tells mypy and the OpenAPI document the same thing.


class Success(Response, Generic[T]):
    """The envelope, with a T as its `data`."""

    default_mimetype = "application/json"


class Created(Success[T]):
    default_status = 201


class Bare(Response, Generic[T]):
    """A T with no envelope."""

    default_mimetype = "application/json"


class PlainText(Response):
    default_mimetype = "text/plain"


class EventStream(Response, Generic[T]):
    """Server-sent events, each with a T as its JSON data."""

    default_mimetype = "text/event-stream"


class Documented:
    """In `Annotated`, adds a description or other keywords to a member's schema."""

    def __init__(self, description: str = "", **keywords: Any) -> None:
        self._keywords = keywords | ({"description": description} if description else {})

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(schema) | self._keywords


def respond(content: Any, status: int = 200) -> Response:
    return Response(jsontext.encode(content), status, mimetype="application/json")


def success(data: T, message: str | None = None) -> Success[T]:
    return Success(_envelope(data, message or Text("OK")))


def created(data: T, message: str) -> Created[T]:
    return Created(_envelope(data, message))


def bare(content: T) -> Bare[T]:
    return Bare(jsontext.encode(content))


def _envelope(data: Any, message: str) -> bytes:
    return jsontext.encode({"success": True, "data": data, "message": translate(message)})


def json_body(code: str = "invalid_config", optional: bool = False) -> Any:
    """The body as JSON, whatever its Content-Type says. Tokens, not cookies, sign these requests, so that is safe."""
    content = request.get_data()
    return {} if optional and not content.strip() else jsontext.read_document(content, code)


def writable(body: Any, read_only: set[str]) -> Any:
    """Leave out what only a reply has, so that a client can send back what it got."""
    return {key: value for key, value in body.items() if key not in read_only} if isinstance(body, dict) else body


class Query(Input):
    @classmethod
    def from_query(cls) -> Self:
        names = (field.alias or name for name, field in cls.model_fields.items())
        return cls.read({name: request.args.get(name) or None for name in names}, "invalid_arguments")


class Paging(Query):
    page: int = Field(1, ge=1, le=10**9)
    page_size: int = Field(20, ge=1, le=100)

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.page_size
