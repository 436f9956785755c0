import pytest

from tests.support.product import TOOLS

pytestmark = pytest.mark.both_databases
JOINED = {"create-order", "createOrder", "create_order"}


def test_a_name_is_found_however_its_parts_are_joined(user, api):
    for name in [*JOINED, "orders.create", "createXorder", "shop_createUser", "shopping"]:
        user.add_tool(api, name=name, description="")

    def found(query):
        return {tool["name"] for tool in user.data("GET", TOOLS, params={"q": query})["tools"]}

    for query in JOINED:
        assert found(query) == JOINED, query
    assert found("shop_createUser") == found("shop_") == found("create-user shop") == {"shop_createUser"}
    assert found("%") == set()
