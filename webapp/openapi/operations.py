"""What a view says about itself for the OpenAPI document. None of it is read until the document is asked for.

A view's docstring gives the summary and the description, and its return type the replies.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BeforeValidator

from toolcrib.validation import Input
from webapp.api import Documented

View = TypeVar("View", bound=Callable[..., Any])


class Body(NamedTuple):
    """A JSON object. In an example, TOOL_ID and AGENT_NAME stand for the caller's own records."""

    model: type[Input]
    example: dict[str, Any]
    optional: bool = False
    # Whatever is left out stays as it is.
    partial: bool = False


class Multipart(NamedTuple):
    """A form with the members of all `shapes`. Of two with the same name, the first counts."""

    shapes: tuple[type, ...]
    example: dict[str, str]


class Operation(NamedTuple):
    id: str
    body: Body | Multipart | None
    query: type[Input] | None
    refusals: list[str]


def operation(
    operation_id: str, body: Body | Multipart | None = None, query: type[Input] | None = None, refusals: str = ""
) -> Callable[[View], View]:
    """`refusals` are the view's own 4xx codes, separated by spaces. Those that any request can get are added."""

    def describe(view: View) -> View:
        vars(view)["operation"] = Operation(operation_id, body, query, refusals.split())
        return view

    return describe


def read_later_as(model: Any) -> BeforeValidator:
    """In `Annotated`, gives the schema of a member that is passed on as it came."""
    return BeforeValidator(lambda value: value, json_schema_input_type=model)


Id = Annotated[str, Documented(format="uuid")]
Timestamp = Annotated[str, Documented(format="date-time")]
File = Annotated[str, Documented(format="binary")]
