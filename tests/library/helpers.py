import pytest

from toolcrib.errors import Refusal
from toolcrib.tool import Tool

STRING, INTEGER, BOOLEAN = {"type": "string"}, {"type": "integer"}, {"type": "boolean"}
URL = "https://api.test"


def members(properties=None, /, **more):
    return {"type": "object", "properties": {**(properties or {}), **more}}


def array(items, **more):
    return {"type": "array", "items": items, **more}


def api_key(place, name, key):
    return {"type": "api_key", "in": place, "name": name, "key": key}


def tool(stored=None, **changes):
    """For tests that send nothing."""
    return Tool.read({"name": "t", "url": URL + "/x", "method": "POST", **changes}, stored)


def refused(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value


def fault(refusal):
    return refusal.code, *(problem.field for problem in refusal.details)
