"""Preparing the defaults of a tool's schemas, once, so that a call only has to fill them in."""

from toolcrib.schema.errors import explain, schema_error
from toolcrib.schema.normalize import Normalizer
from toolcrib.schema.resolved import Shapes
from toolcrib.schema.validator import validator_for


def complete_defaults(normalizer: Normalizer, check: bool) -> None:
    """Give each default its declared type and its members' defaults. Refuse one that would make every call fail."""
    if not normalizer.defaults:
        return
    paths, schemas = zip(*normalizer.defaults, strict=True)
    for fill in (False, True):
        shapes = Shapes(normalizer.defs)
        completed = [shapes.of(schema).conform(schema["default"], fill) for schema in schemas]
        for schema, default in zip(schemas, completed, strict=True):
            schema["default"] = default
    if not check:
        return
    for error in validator_for({"prefixItems": list(schemas)}, normalizer.defs).iter_errors(completed):
        (index, *inside), message = explain(error)
        raise schema_error((*paths[int(index)], "default", *inside), message)
