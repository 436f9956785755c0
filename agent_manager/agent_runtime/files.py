"""Giving the model a file that a tool returned, and doing without it for a model that cannot take it."""

import base64
from dataclasses import replace
from typing import Any

from pydantic_ai.messages import BinaryContent, ModelMessage, ModelRequest, ToolReturnPart

from agent_manager.agent_runtime.turn import Result
from toolcrib.results.result import COMMON_IMAGES

# All that OpenAI's Chat Completions can carry.
_SENDABLE = (*COMMON_IMAGES, "audio/wav", "audio/x-wav", "audio/mpeg", "audio/mp3", "application/pdf")
_LEFT_OUT = "\n\nThe file's content is not included, because this model cannot take it."


def tool_return(result: Result) -> str | list[str | BinaryContent]:
    if result.file is None:
        return result.full_text
    if result.file.content_type not in _SENDABLE:
        return result.full_text + _LEFT_OUT
    return [result.full_text, BinaryContent(base64.b64decode(result.file.content), media_type=result.file.content_type)]


def has_files(messages: list[ModelMessage]) -> bool:
    return any(_has_file(part) for message in messages for part in message.parts)


def without_files(messages: list[ModelMessage]) -> list[ModelMessage]:
    return [
        replace(message, parts=list(map(_without_file, message.parts)))
        if isinstance(message, ModelRequest)
        else message
        for message in messages
    ]


def _has_file(part: Any) -> bool:
    return isinstance(part, ToolReturnPart) and bool(part.files)


def _without_file(part: Any) -> Any:
    return replace(part, content=part.content[0] + _LEFT_OUT) if _has_file(part) else part
