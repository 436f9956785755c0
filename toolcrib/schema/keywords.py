"""JSON Schema's keywords, grouped by the kind of value that each takes."""

from typing import Any, Literal

Schema = dict[str, Any]
Path = tuple[str | int, ...]

TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
DEFS = "#/$defs/"
# Beside a masked const: the path to its secret in the definition. Users cannot write it, as `x-` keywords are dropped.
SECRET_AT = "x-secret-at"
# On a file: its `maxLength`, which counts bytes and so is not for the validator, which sees base64.
MAX_BYTES = "x-max-bytes"

UNIONS = ("anyOf", "oneOf")
# For each keyword with subschemas: whether its value is one schema, a list of them, or a map from names to them.
SUBSCHEMAS: dict[str, Literal["one", "list", "map"]] = {
    **dict.fromkeys(("items", "additionalProperties", "propertyNames", "contains", "not", "if", "then", "else"), "one"),
    **dict.fromkeys(("unevaluatedItems", "unevaluatedProperties"), "one"),
    **dict.fromkeys(("prefixItems", "allOf", *UNIONS), "list"),
    **dict.fromkeys(("properties", "patternProperties", "dependentSchemas"), "map"),
}
# Their subschemas apply to the value itself, not to its members or items.
SAME_VALUE = {"allOf", *UNIONS, "not", "if", "then", "else", "dependentSchemas"}
BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
COUNTS = {f"{end}{what}" for end in ("min", "max") for what in ("Length", "Items", "Contains", "Properties")}
NUMBERS = BOUNDS | COUNTS | {"multipleOf"}
LABELS = {"title", "format", "contentEncoding", "contentMediaType"}
# OpenAPI's keywords for how a value is sent. Models have no use for them.
TRANSPORT = {"in", "style", "explode", "allowReserved", "allowEmptyValue", "xml"}
UNSUPPORTED = {"$dynamicRef", "$recursiveRef", "dependencies"}
# On an optional member of a body: its sample sent it, so the test form opens with its example.
IN_SAMPLE = "x-in-sample"
