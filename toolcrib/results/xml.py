"""Reading an XML reply as a JSON value, so that a mapping can pick from it."""

from types import SimpleNamespace
from typing import Any, NoReturn
from xml.parsers import expat

import xmltodict

from toolcrib import jsontext
from toolcrib.http.response import DEEPEST
from toolcrib.messages import Text


def read_xml(text: str) -> Any:
    """Raises ValueError, with the reason, for text that is not XML or is not safe to read."""
    try:
        tree = xmltodict.parse(text.lstrip(), expat=_EXPAT, disable_entities=False)
    except (expat.ExpatError, UnicodeError) as error:
        raise ValueError(Text("It is not well-formed XML: %(cause)s.", cause=str(error))) from None
    if jsontext.deeper_than(tree, DEEPEST):
        raise ValueError(jsontext.too_deep(DEEPEST))
    return tree


def _refuse(*_: Any) -> NoReturn:
    raise ValueError(Text("XML with entities or attribute defaults of its own is not read."))


def _create_parser(*options: Any) -> expat.XMLParserType:
    """Declared entities and attribute defaults can multiply the size. An undeclared entity would be dropped."""
    parser = expat.ParserCreate(*options)
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.SkippedEntityHandler = _refuse
    return parser


_EXPAT: Any = SimpleNamespace(ParserCreate=_create_parser)
