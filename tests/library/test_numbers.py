import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.library.helpers import INTEGER, fault, members, refused
from tests.support.servers import Reply
from toolcrib import jsontext

NUMBER = {"type": "number"}
LONG = ["99999999999999.99", "1.234567890123456789", "-123456789012345678.5", "0.1000000000000000000001"]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**40), 10**40)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@given(JSON)
def test_a_value_comes_back_as_it_was(value):
    assert repr(jsontext.loads(jsontext.dumps(value))) == repr(json.loads(jsontext.pretty(value))) == repr(value)
    assert not jsontext.surely_longer_than(value, len(jsontext.dumps(value)))


@given(st.from_regex(r"-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,25})?([eE][+-]?[0-2]?[0-9]{1,2})?", fullmatch=True))
def test_a_number_keeps_its_value_or_is_refused(text):
    if Decimal(text) and not 1e-323 < abs(Decimal(text)) < 1e308:
        return
    for read in (jsontext.loads(text), jsontext.read_document(text.encode(), "invalid_config")):
        assert Decimal(jsontext.dumps(read)) == Decimal(text)


@given(JSON, st.integers(0, 4))
def test_depth_counts_lists_and_objects(value, levels):
    def depth(value):
        members = value.values() if isinstance(value, dict) else value
        return 1 + max(map(depth, members), default=0) if isinstance(value, dict | list) else 0

    assert jsontext.deeper_than(value, levels) == (depth(value) > levels)


def test_the_edges_of_json():
    broken = jsontext.loads(f'{{"\\ud800": ["\\ud800", "Infinity", {LONG[0]}, 0e999999999999999999999]}}')
    assert broken == {"\ud800": ["\ud800", "Infinity", Decimal(LONG[0]), 0]}
    assert jsontext.encode(broken).decode() == f'{{"?":["?","Infinity",{LONG[0]},0.0]}}'
    assert jsontext.size(broken) == float("inf")
    for text in ("[1e999]", "[1e-999]", "[NaN]", "[1,]", "[" * 100_000):
        with pytest.raises(ValueError):
            jsontext.loads(text)


@pytest.mark.parametrize("written", LONG)
@pytest.mark.parametrize("padding", ["", "x" * 200_000], ids=["in place", "in a side process"])
def test_a_long_decimal_reaches_the_api_and_the_model(api, call, written, padding):
    number = jsontext.loads(written)
    api.will(Reply(f'{{"total": {written}, "padding": "{padding}"}}'.encode()))
    outcome = call(
        {"id": number, "least": written, "amounts": [number], "note": padding},
        url=api.url + "/{id}",
        method="POST",
        request_params=members(id=NUMBER, least=NUMBER),
        request_body=members(amounts={"items": NUMBER}, note={}, fee=NUMBER | {"default": number}),
        response_mapping={"data_field": "total"},
    )
    assert api.last.target == f"/{written}?least={written}"
    sent = json.loads(api.last.body, parse_float=str)
    assert (sent["amounts"], sent["fee"], outcome.text) == ([written], written, written)


def test_rules_see_the_exact_value(api, call):
    body = members(cents=NUMBER | {"multipleOf": 0.01, "maximum": Decimal("99999999999999.99")}, count=INTEGER)
    settings = {"method": "POST", "request_body": body}
    call(jsontext.loads('{"cents": 99999999999999.99, "count": 9007199254740993.0}'), **settings)
    assert api.last.body == b'{"cents":99999999999999.99,"count":9007199254740993}'
    for name, text in [
        ("cents", "99999999999999.991"),
        ("cents", "1.0100000000000000001"),
        ("count", "1.00000000000000001"),
    ]:
        assert set(fault(refused(call, {name: jsontext.loads(text)}, **settings))) == {"invalid_arguments", name}
