"""The one module that talks to the Agent Manager."""

import logging
import ssl
import threading
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self
from urllib.parse import quote
from uuid import UUID

import requests
from cachetools import TTLCache, cached
from flask import current_app
from requests.adapters import HTTPAdapter
from urllib3.exceptions import ConnectTimeoutError

from servicekit import protocol
from servicekit.inventory import Inventory, KeyState, Suspensions
from servicekit.logs import REQUEST_ID_HEADER, request_id
from toolcrib import jsontext
from toolcrib.errors import Problem, Refusal
from toolcrib.executor import MAX_CALL_SECONDS
from toolcrib.jsontext import as_text
from toolcrib.messages import Text, excerpt, unpack
from toolcrib.redaction import Redactor
from webapp.long_waits import long_wait
from webapp.settings import THREADS, Settings

TIMEOUT_SECONDS = 20
_CONNECT_SECONDS = 3
_HEALTH_SECONDS = 3
_TEST_SECONDS = MAX_CALL_SECONDS + TIMEOUT_SECONDS
# A chat is silent while its agent starts, and while an approved call is made.
_SILENCE_SECONDS = protocol.AGENT_START_WAIT_SECONDS + _TEST_SECONDS
_CHAT_FAILURES = ("llm_unavailable", "agent_unavailable")
_NO_SECRETS = partial(Redactor, ())

Json = dict[str, Any]
# A function, since a redactor is needed only for a refusal.
Secrets = Callable[[], Redactor]
Events = Generator[protocol.Event, None, None]

log = logging.getLogger(__name__)


class ManagerError(Refusal):
    """`in_doubt` means that the Agent Manager may have made the change all the same."""

    def __init__(self, code: str, message: str, details: list[Problem] | None = None, in_doubt: bool = False) -> None:
        super().__init__(code, message, details or [])
        self.in_doubt = in_doubt


@dataclass
class Transport:
    """Sends requests to the Agent Manager, and knows whether it is the bundled one."""

    url: str
    session: requests.Session
    # Called before each request, to give up whatever must not be held while waiting.
    before_request: Callable[[], None]
    _is_bundled: bool | None = None

    @classmethod
    def for_settings(cls, settings: Settings, before_request: Callable[[], None]) -> Self:
        session = requests.Session()
        # No proxy or .netrc from the environment may see these requests.
        session.trust_env = False
        session.verify = settings.manager_ca_file or True
        session.headers.update(
            {"Authorization": f"Bearer {settings.manager_token}", "Content-Type": "application/json"}
        )
        session.mount(settings.manager_url, HTTPAdapter(pool_maxsize=THREADS))
        return cls(settings.manager_url, session, before_request)

    def identify(self) -> str | None:
        """Ask which Agent Manager this is, and return the id of its start. If it is down, the last answer stands."""
        response = self.send("GET", "/healthz", None, {}, _HEALTH_SECONDS)
        self._is_bundled = protocol.MANAGER_HEADER in response.headers
        return response.headers.get(protocol.START_HEADER)

    def is_bundled(self) -> bool:
        if self._is_bundled is None:
            try:
                self.identify()
            except ManagerError:
                raise _not_reached() from None
        return bool(self._is_bundled)

    def send(
        self, method: str, path: str, body: Json | None, headers: Mapping[str, str], seconds: int, stream: bool = False
    ) -> requests.Response:
        self.before_request()
        try:
            response = self.session.request(
                method,
                self.url + path,
                data=None if body is None else jsontext.dumps(body).encode(),
                headers={**headers, REQUEST_ID_HEADER: request_id.get() or ""},
                timeout=(_CONNECT_SECONDS, seconds),
                allow_redirects=False,
                stream=stream,
            )
        except UnicodeEncodeError:
            raise ManagerError("invalid_arguments", jsontext.broken_text()) from None
        except requests.RequestException as error:
            raise _no_reply(error) from None
        # The bundled one also answers 503 when a chat's model or agent is unavailable.
        if response.status_code in (502, 503, 504) and _content(response).get("error") not in _CHAT_FAILURES:
            raise _unexpected(response)
        return response


@dataclass(frozen=True)
class StandardClient:
    """The four endpoints that every Agent Manager has. `secrets` are masked in a foreign one's refusals."""

    transport: Transport
    headers: Mapping[str, str] = field(default_factory=dict)

    def generate_tool(self, tool: Json, secrets: Secrets) -> str:
        return _ref_in(self._standard("POST", "/tools/generate", tool, secrets))

    def update_tool(self, ref: str, tool: Json, secrets: Secrets) -> str:
        return _ref_in({"tool_ref_id": ref} | self._standard("PUT", _tool_path(ref), tool, secrets))

    def delete_tool(self, ref: str) -> None:
        try:
            self._standard("DELETE", _tool_path(ref), None, _NO_SECRETS)
        except ManagerError as error:
            if error.code != "tool_not_found":
                raise

    def create_agent(self, agent: Json, secrets: Secrets) -> Json:
        return self._standard("POST", "/agents", agent, secrets)

    def _standard(self, method: str, path: str, body: Json | None, secrets: Secrets) -> Json:
        is_bundled = self.transport.is_bundled()
        response = self.transport.send(method, path, body, self.headers, TIMEOUT_SECONDS)
        if is_bundled and response.status_code < 500:
            return _bundled_content(response)
        status, content = response.status_code, _content(response)
        failed = content.get("success") is False or content.get("status") in ("error", "failed")
        if 200 <= status < 300 and not failed:
            return content
        if status in (401, 403):
            raise _wrong_token()
        # A 404 that is not JSON comes from some proxy, and says nothing about the tool.
        if status == 404 and method != "POST" and content:
            raise ManagerError("tool_not_found", Text("The tool does not exist."))
        if status == 409 and path == "/agents":
            raise ManagerError("agent_name_exists", Text("An agent with this name already exists."))
        said = content.get("message") or content.get("detail") or content.get("error") or f"HTTP {status}"
        cause = excerpt(secrets().text(as_text(said)), 500)
        raise refused("".join(each if each.isprintable() else " " for each in cause), in_doubt=not 400 <= status < 500)


class ManagerClient(StandardClient):
    """Adds the endpoints that only the bundled Agent Manager has. With any other, these raise `am_unsupported`.

    Masks are sent only to these, since a foreign Agent Manager would store a mask as the secret.
    """

    def within(self, change_id: UUID, attempt: int, record_id: UUID) -> Self:
        return replace(
            self, headers={protocol.CHANGE_HEADER: f"{change_id}.{attempt}", protocol.RECORD_HEADER: str(record_id)}
        )

    def copy_tool(self, ref: str, tool: Json) -> str:
        """Create a tool whose masks stand for the secrets of the tool `ref`."""
        return _ref_in(self._bundled("POST", _tool_path(ref) + "/copies", tool))

    def update_masked_tool(self, ref: str, tool: Json) -> Json:
        """Returns the new `tool_ref_id`, and the `definition` as it was stored."""
        return self._bundled("POST", _tool_path(ref) + "/versions", tool)

    def read_tool(self, ref: str, version: int | None = None) -> Json:
        return self._bundled("GET", _tool_path(ref) + ("" if version is None else f"?version={version}"))

    def read_definitions(self, refs: list[str]) -> Any:
        return self._bundled("POST", "/tools/read", {"tool_refs": refs})["definitions"]

    def tool_versions(self, ref: str) -> Any:
        return self._bundled("GET", _tool_path(ref) + "/versions")["versions"]

    def tool_calls(self, ref: str, offset: int, limit: int, failed: bool) -> Json:
        page = self._bundled("GET", f"{_tool_path(ref)}/calls?offset={offset}&limit={limit}&failed={failed}")
        return {"calls": page["calls"], "total": page["total"], "listed": page["listed"]}

    def tool_stats(self, ref: str, span: str) -> Any:
        return self._bundled("GET", f"{_tool_path(ref)}/stats?span={span}")["stats"]

    def tool_health(self, tool_ids: list[str]) -> Any:
        return self._bundled("POST", "/tools/health", {"tool_ids": tool_ids}, _HEALTH_SECONDS)["health"]

    def test_tool(self, ref: str, arguments: Any) -> Json:
        return self._test(_tool_path(ref) + "/test", {"test_params": arguments})

    def test_draft(self, user_id: UUID, tool: Json, secrets_from: str | None, arguments: Any) -> Json:
        body = {"tool": tool, "tool_ref_id": secrets_from, "test_params": arguments}
        return self._test(f"/tools/test?user_id={user_id}", body)

    def tool_after_change(self, tool_id: UUID) -> Any:
        return self._bundled("POST", f"/records/{tool_id}/outcome")["tool"]

    def update_agent(self, agent_id: UUID, agent: Json) -> None:
        self._bundled("PUT", f"/agents/{agent_id}", agent)

    def delete_agent(self, agent_id: UUID) -> None:
        self._bundled("DELETE", f"/agents/{agent_id}")

    def agent_statuses(self, user_id: UUID) -> tuple[str, dict[str, tuple[str, str | None]]]:
        """The namespace that agents run in, and each one's status and reason."""
        answer = self._bundled("GET", f"/agents?user_id={user_id}")
        states = {agent_id: (each["status"], unpack(each["reason"])) for agent_id, each in answer["agents"].items()}
        return answer["namespace"], states

    def agent_log(self, agent_id: UUID) -> Any:
        return self._bundled("GET", f"/agents/{agent_id}/log")["lines"]

    def chat(self, agent_id: UUID, chat: Json) -> Events:
        return self._events(f"/agents/{agent_id}/chat", chat)

    def decide(self, agent_id: UUID, approval_id: str, decision: Json) -> Events:
        return self._events(f"/agents/{agent_id}/approvals/{approval_id}", decision)

    def save_key(self, key_id: UUID, key: Json) -> None:
        self._bundled("PUT", f"/keys/{key_id}", key)

    def delete_key(self, key_id: UUID) -> None:
        self._bundled("DELETE", f"/keys/{key_id}")

    def key_states(self, user_id: UUID) -> dict[str, KeyState]:
        return dict(self._bundled("GET", f"/keys?user_id={user_id}", None, _HEALTH_SECONDS)["keys"])

    def inventories(self, user_id: UUID | None = None) -> dict[str, Inventory]:
        """By user: of one, or of all."""
        users = self._bundled("GET", f"/inventory?user_id={user_id}" if user_id else "/inventory")["users"]
        return {each: Inventory.model_validate(held) for each, held in users.items()}

    def suspend(self, user_id: str, suspensions: Suspensions) -> None:
        self._bundled("POST", f"/users/{quote(user_id, safe='')}/suspensions", suspensions.model_dump())

    def set_user_disabled(self, user_id: UUID, disabled: bool) -> None:
        self._bundled("PUT", f"/users/{user_id}", {"disabled": disabled})

    def _bundled(self, method: str, path: str, body: Json | None = None, seconds: int = TIMEOUT_SECONDS) -> Json:
        return _bundled_content(self._send(method, path, body, seconds))

    def _test(self, path: str, body: Json) -> Json:
        with long_wait():
            report: Json = self._bundled("POST", path, body, _TEST_SECONDS)["report"]
        if report["error"]:
            report["error"]["message"] = unpack(report["error"]["message"])
        return report

    def _events(self, path: str, body: Json) -> Events:
        """Up to `done`. Closing it early stops the chat."""
        with long_wait(), self._send("POST", path, body, _SILENCE_SECONDS, stream=True) as response:
            try:
                if response.status_code != 200 or protocol.MANAGER_HEADER not in response.headers:
                    _bundled_content(response)
                event: Json = {}
                for line in response.iter_lines(protocol.MAX_BODY_BYTES):
                    yield (event := protocol.read_event(line))
            except (requests.RequestException, ValueError):
                event = {}
        if event.get("type") != "done":
            raise _unavailable(Text("The agent stopped in the middle of the chat."), in_doubt=True)

    def _send(self, method: str, path: str, body: Json | None, seconds: int, stream: bool = False) -> requests.Response:
        if not self.transport.is_bundled():
            message = Text("This Agent Manager has only the four standard endpoints, and cannot do that.")
            raise ManagerError("am_unsupported", message)
        return self.transport.send(method, path, body, self.headers, seconds, stream)


def manager() -> ManagerClient:
    """For requests that change nothing. A change gets its client from `consistency.service.changing`."""
    client: ManagerClient = current_app.extensions["manager"]
    return client


def _content(response: requests.Response) -> Json:
    try:
        parsed = jsontext.loads(response.content.decode())
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}


def _bundled_content(response: requests.Response) -> Json:
    if response.status_code == 401:
        raise _wrong_token()
    # A proxy answered, or another service has just taken the address.
    if protocol.MANAGER_HEADER not in response.headers:
        raise _unexpected(response)
    if response.status_code == 200:
        return _content(response)
    refusal = protocol.unpack_refusal(_content(response))
    raise ManagerError(refusal.code, refusal.message, refusal.details, in_doubt=protocol.status_of(refusal) >= 500)


def _tool_path(ref: str) -> str:
    return f"/tools/{quote(ref, safe='')}"


def _ref_in(content: Json) -> str:
    ref = content.get("tool_ref_id")
    if not isinstance(ref, str) or not 0 < len(ref) <= 100 or not ref.isprintable():
        raise refused(Text("Its reply has no usable tool_ref_id."))
    return ref


def refused(cause: str, in_doubt: bool = True) -> ManagerError:
    message = Text("The Agent Manager refused the request: %(cause)s", cause=cause)
    return ManagerError("am_generate_failed", message, [Problem("", cause)], in_doubt)


def _no_reply(error: requests.RequestException) -> ManagerError:
    reason = getattr(error.args[0] if error.args else None, "reason", error)
    _log_once_a_minute(str(reason))
    if isinstance(reason, ConnectTimeoutError) or isinstance(reason.__context__, ssl.SSLCertVerificationError):
        return _not_reached()
    return _unavailable(Text("It did not answer. A change may still have gone through."), in_doubt=True)


@cached(TTLCache(maxsize=16, ttl=60), lock=threading.Lock())
def _log_once_a_minute(cause: str) -> None:
    log.warning("The Agent Manager is unavailable: %s", cause)


def _not_reached() -> ManagerError:
    return _unavailable(Text("It could not be reached. Nothing was changed."), in_doubt=False)


def _unexpected(response: requests.Response) -> ManagerError:
    return _unavailable(Text("It answered %(status)s.", status=response.status_code), in_doubt=True)


def _wrong_token() -> ManagerError:
    return _unavailable(
        Text("It refused this app's token. The operator must check AGENT_MANAGER_TOKEN."), in_doubt=False
    )


def _unavailable(cause: str, in_doubt: bool) -> ManagerError:
    return ManagerError("am_unavailable", Text("The Agent Manager is unavailable."), [Problem("", cause)], in_doubt)
