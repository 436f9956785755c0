"""What holds under any runner. test_kubernetes_runner.py runs these again."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import httpx2
import openai
import pytest

from tests.support.product import AGENTS, SECRET, TOOLS, definition, refusal
from tests.support.runners import DirectAgent
from tests.support.servers import Api, Reply
from tests.support.waiting import eventually

PROGRAM = "agent_manager.agent_runtime"


class TestOneAgent:
    """These share one agent, since starting one takes seconds."""

    @pytest.fixture(scope="class")
    @staticmethod
    def weather():
        with Api() as server:
            yield server

    @pytest.fixture(scope="class")
    @staticmethod
    def owner(product, weather):
        eventually(lambda: not product.processes(PROGRAM))
        user = product.new_user()
        user.add_agent(user.add_tool(weather, name="weather"), model="large")
        eventually(lambda: user.status() == "Running")
        yield user
        user.data("DELETE", AGENTS + "/helper")

    def test_the_answer_comes_from_the_tool_and_the_model_sees_no_secret(self, owner, weather, model):
        weather.will(lambda seen: {"sky": "晴", "key": seen.headers["X-API-Key"]})
        assert owner.chat({"weather": {"city": "北京"}}).json()["data"] == {
            "reply": 'The tool said {"sky":"晴","key":"********"}',
            "approvals": [],
            "tool_calls": [
                {
                    "name": "weather",
                    "arguments": {"city": "北京"},
                    "ok": True,
                    "result": {"sky": "晴", "key": "********"},
                }
            ],
        }
        assert (weather.last.query, weather.last.headers["X-API-Key"]) == ([("city", "北京")], SECRET)
        assert (model.last.json["model"], model.last.headers["Authorization"]) == ("large", f"Bearer {model.KEY}")
        assert model.last.json["tools"][0]["function"]["parameters"]["properties"] == {"city": {"type": "string"}}
        assert SECRET not in str([seen.json for seen in model.seen])

    def test_the_client_holds_the_history(self, owner, model):
        messages = [{"role": role, "content": role.upper()} for role in ("system", "user", "assistant", "user")]
        assert owner.data("POST", AGENTS + "/helper/chat", {"messages": messages})["reply"] == "Hello."
        assert model.last.json["messages"] == messages
        assert refusal(owner("POST", AGENTS + "/helper/chat", {"messages": messages[:3]})) == (
            400,
            "invalid_arguments",
            "messages",
        )

    @pytest.mark.parametrize(("arguments", "words"), [({"town": "x"}, "town: Unknown key"), ({}, "answered 404")])
    def test_a_tools_failure_goes_back_to_the_model(self, owner, weather, model, arguments, words):
        weather.will(Reply(status=404))
        answer = owner.chat({"weather": arguments}).json()["data"]
        assert words in answer["reply"]
        assert [call["ok"] for call in answer["tool_calls"]] == [False]

    @pytest.mark.parametrize("malformed", [[1], "x", {"city": float("nan")}, None])
    def test_a_model_can_recover_from_malformed_arguments(self, owner, model, malformed):
        model.will(model.calls(weather=malformed), model.says("Sorry."))
        assert owner.chat("Hi").json()["data"]["reply"] == "Sorry."

    def test_a_turn_makes_a_bounded_number_of_calls(self, owner, weather, model):
        weather.seen.clear()
        model.will(lambda _: model.calls(weather={}))
        assert (refusal(owner.chat("Hi"))[:3], len(weather.seen)) == ((503, "llm_unavailable", "tool_calls"), 20)

    @pytest.mark.parametrize("status", [400, 401])
    def test_a_providers_error_does_not_show_the_model_key(self, product, owner, model, status):
        model.will(Reply({"error": {"message": f"Bad key {model.KEY}, or {model.KEY[:9]}...{model.KEY[-4:]}"}}, status))
        response = owner.chat("Hi")
        assert refusal(response) == (503, "llm_unavailable")
        assert model.KEY[-4:] not in response.text
        assert model.KEY not in product.everything_stored()

    def test_an_openai_client_reaches_the_agents_of_its_key(self, owner, model):
        def client(**settings):
            key = owner.add_key(**settings)
            return openai.OpenAI(
                base_url=key["openai_base_url"], api_key=key["key"], http_client=httpx2.Client(trust_env=False)
            )

        asked = {"model": "helper", "messages": [{"role": "user", "content": [{"type": "text", "text": "Hi"}]}]}
        with client(agents=["helper"]) as granted, client() as other:
            assert [each.id for each in granted.models.list()] == [granted.models.retrieve("helper").id] == ["helper"]
            assert granted.chat.completions.create(**asked).choices[0].message.content == "Hello."
            assert [
                chunk.choices[0].delta.content for chunk in granted.chat.completions.create(**asked, stream=True)
            ] == ["", "Hello.", None]
            with pytest.raises(openai.NotFoundError):
                other.chat.completions.create(**asked)


@pytest.mark.slow("starts an agent twice")
def test_an_agent_follows_an_update_without_dropping_a_chat(user, api, model):
    tool_id, released = user.add_tool(api, name="old"), Event()
    user.add_agent(tool_id)
    model.will(lambda _: released.wait(60) and model.says("Late."), model.obey)
    with ThreadPoolExecutor(1) as pool:
        under_way = pool.submit(user.chat, "Hi")
        eventually(lambda: model.seen)
        user.data("PUT", f"{TOOLS}/{tool_id}", definition(api, name="new", url=api.url + "/v2"))
        assert user.chat({"new": {}}).json()["data"]["tool_calls"][0]["ok"]
        released.set()
        assert (under_way.result().json()["data"]["reply"], api.last.path) == ("Late.", "/v2")


@pytest.mark.slow("waits for a restart after a crash")
def test_an_agent_comes_back_after_a_crash_and_goes_away_when_deleted(product, user, model):
    eventually(lambda: not product.processes(PROGRAM))
    user.add_agent()
    eventually(lambda: user.status() == "Running")
    [process] = product.processes(PROGRAM)
    process.kill()
    assert user.status() == "Pending"
    assert user.chat("Hi").json()["data"]["reply"] == "Hello."
    [process] = product.processes(PROGRAM)
    folder = Path(process.cwd())
    user.data("DELETE", AGENTS + "/helper")
    eventually(lambda: not process.is_running() and not folder.exists())


@pytest.mark.slow("starts an agent of its own")
def test_an_agent_is_held_to_its_memory_limit_and_a_new_limit_reaches_it(product):
    with DirectAgent(product, memory_limit="32Mi") as agent:
        assert "out of memory: its memoryLimit is 32Mi" in agent.becomes("Failed")
        assert any("Stopped (out of memory" in line for line in agent.ask_runner("log"))
        agent.save(memory_limit="512Mi")
        agent.becomes("Running")


def test_the_log_shows_why_an_agent_crashed_but_no_secret(product, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os\n"
        "print('noise\\n' * 500, 'x' * 990, os.environ['OPENAI_API_KEY'], 'x' * 5000, sep='')\n"
        "print(*(os.environ[name] for name in ('AGENT_MCP_KEY', 'AGENT_CHAT_TOKEN', 'HTTP_PROXY', 'NOTE')))\n"
        "print('\\x1b[2Jrefused:', os.environ['OPENAI_API_KEY'])\n"
        "os._exit(3)\n"
    )
    environment = {
        "PYTHONPATH": str(tmp_path),
        "OPENAI_API_KEY": SECRET,
        "HTTP_PROXY": "http://me:pass@word@127.0.0.2:9",
        "NOTE": "晴 $(AGENT_MCP_URL) $$",
    }
    with DirectAgent(product, environment) as agent:
        cause = "exit code 3: \ufffd[2Jrefused: ********"
        assert cause in agent.becomes("Failed")
        lines = eventually(lambda: (lines := agent.ask_runner("log")) and "Stopped" in lines[-1] and lines)
    texts = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (.*)", line)[1] for line in lines]
    assert texts == [
        *["noise"] * 196,
        "x" * 990 + "********x…",
        "******** ******** http://********@127.0.0.2:9 晴 $(AGENT_MCP_URL) $$",
        "\ufffd[2Jrefused: ********",
        f"--- Stopped ({cause}).",
    ]
