"""Reading the arguments that a model wrote. pydantic-ai alone would let anything through, and round long numbers."""

import json
import sys
from decimal import Decimal
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from toolcrib import jsontext


def _json_object(arguments: Any) -> Any:
    """Some models send null for no arguments, or numbers such as NaN."""
    jsontext.check_finite(arguments)
    return {} if arguments is None else arguments


def _unrounded(arguments: Any) -> Any:
    """Some servers stream the arguments as an object, not as text. Each decimal has then been read as a float."""
    json.loads(json.dumps(arguments), parse_float=_refuse_if_long)
    return arguments


def _refuse_if_long(number: str) -> None:
    if len(Decimal(number).normalize().as_tuple().digits) > sys.float_info.dig:
        raise ValueError(f"{number} may have been rounded. Write a number of this length as text, in quotes.")


_UNROUNDED = SchemaValidator(core_schema.no_info_plain_validator_function(_unrounded))
_JSON_OBJECT = SchemaValidator(core_schema.no_info_before_validator_function(_json_object, core_schema.dict_schema()))
_EXACT_JSON = SchemaValidator(core_schema.no_info_plain_validator_function(jsontext.loads))


class ArgumentReader:
    """Takes the place of a tool's validator. When it raises ValidationError, the model is told and can try again."""

    def validate_python(self, arguments: Any, **options: Any) -> Any:
        return _UNROUNDED.validate_python(_JSON_OBJECT.validate_python(arguments, **options))

    def validate_json(self, text: str, **options: Any) -> Any:
        _JSON_OBJECT.validate_json(text, **options)
        return _EXACT_JSON.validate_python(text) or {}
