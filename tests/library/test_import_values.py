"""The user's choice for each value of a sample."""

import pytest

from tests.library.helpers import URL, fault, refused
from tests.library.importing import KEY
from toolcrib.importers import ValueChoice, read_description

BODY = '{"limit": 1, "to": {"city": "Oslo"}, "password": "hunter2-hunter2"}'


def chosen(server=URL, **choices):
    command = f"curl '{server}/x/:id?limit=5&q=a&api_key={KEY}' -u me:{KEY} --json '{BODY}'"
    values = {"post_x_id": {name: ValueChoice(**choice) for name, choice in choices.items()}}
    return read_description(command.encode(), values=values).operations[0]


def fixed(value=None):
    return {"mode": "fixed", "value": value}


def test_values_are_listed_without_secrets():
    values = {each.name: each for each in chosen().values}
    assert list(values) == ["id", "limit", "q", "body_limit", "to", "password"]
    assert [(values[name].place, values[name].value) for name in ("id", "limit", "password")] == [
        ("path", None),
        ("query", 5),
        ("body", None),
    ]


def test_the_api_gets_what_was_chosen(api, call):
    optional = {"mode": "optional"}
    choices = {"id": fixed("7"), "limit": fixed("1.10"), "q": optional, "body_limit": fixed("99999999999999.99")}
    tool = chosen(api.url, **choices, to=fixed('{"zip": 1}'), password=optional)
    call({}, **tool.definition)
    assert sorted(api.last.target.removeprefix("/x/7?").split("&")) == [f"api_key={KEY}", "limit=1.10"]
    assert b"99999999999999.99" in api.last.body
    assert api.last.json["to"] == {"zip": 1}


def test_a_text_body_can_be_fixed(api, call):
    command = f"curl {api.url}/x -H 'Content-Type: text/plain' -d hello"
    values = {"post_x": {"body": ValueChoice(mode="fixed")}}
    call({}, **read_description(command.encode(), values=values).operations[0].definition)
    assert api.last.body == b"hello"


def test_a_value_with_a_secret_inside_is_listed_without_it_and_cannot_be_fixed():
    command = f"""curl {URL}/x -u me:pw --json '{{"to": {{"city": "Oslo", "api_key": "{KEY}"}}}}'""".encode()
    assert [each.value for each in read_description(command).operations[0].values] == [{"city": "Oslo"}]
    values = {"post_x": {"to": ValueChoice(mode="fixed")}}
    assert "already fixed" in refused(read_description, command, values=values).message


def test_a_value_that_is_no_longer_fixed_takes_any_plausible_value(api, call):
    values = {"get_x": {"api-version": ValueChoice(mode="required")}}
    tool = read_description(f"curl {api.url}/x?api-version=2".encode(), values=values).operations[0]
    call({"api-version": "2-preview"}, **tool.definition)
    assert api.last.target == "/x?api-version=2-preview"


def test_an_arguments_value_is_its_example():
    schema = chosen(limit={"mode": "required", "value": "9"}, q={"mode": "optional", "value": "9"}).definition
    params = schema["request_params"]
    assert [params["properties"][name]["examples"] for name in ("limit", "q")] == [[9], ["9"]]
    assert sorted(params["required"]) == ["id", "limit"]


@pytest.mark.parametrize(
    ("name", "choice"),
    [("id", {"mode": "optional"}), ("id", fixed()), ("api_key", {"mode": "required"}), ("to", fixed("{"))],
)
def test_an_impossible_choice_is_refused(name, choice):
    assert fault(refused(chosen, **{name: choice})) == ("invalid_config", f"values.post_x_id.{name}")


def test_a_body_of_json_lines_is_listed_and_can_be_fixed(api, call):
    lines = '{"a": 1}\n{"b": 2}\n'
    command = f"curl {api.url}/x -H 'Content-Type: application/x-ndjson' --data-binary '{lines}'".encode()
    assert [(each.name, each.value) for each in read_description(command).operations[0].values] == [("body", lines)]
    values = {"post_x": {"body": ValueChoice(mode="fixed")}}
    call({}, **read_description(command, values=values).operations[0].definition)
    assert api.last.body == lines.encode()
