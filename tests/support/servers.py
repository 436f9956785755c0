"""Real HTTP servers on loopback that stand in for a user's API, a model, and the network between the services."""

import http.client
import json
import socketserver
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Seen:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return parse_qsl(urlsplit(self.target).query, keep_blank_values=True)

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    """`body` is sent as it is if it is bytes, piece by piece if it is an iterator, and otherwise as JSON."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    seconds_per_byte: float = 0


HANG_UP = Reply()


def redirect(location, status=302):
    return Reply(status=status, headers={"Location": location})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        seen = Seen(self.command, self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"] or 0)))
        self.server.seen.append(seen)
        reply = self.server.answer(seen)
        if reply is HANG_UP:
            self.close_connection = True
            return
        time.sleep(reply.delay)
        if isinstance(reply.body, Iterator):
            self._stream(reply)
            return
        is_json = not isinstance(reply.body, bytes)
        body = json.dumps(reply.body).encode() if is_json else reply.body
        self.send_response_only(reply.status)
        usual = {"Content-Type": "application/json" if is_json else "text/plain", "Content-Length": len(body)}
        for name, value in (usual | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "HEAD":
            return
        for piece in [bytes([byte]) for byte in body] if reply.seconds_per_byte else [body]:
            self.wfile.write(piece)
            time.sleep(reply.seconds_per_byte)

    def _stream(self, reply):
        self.send_response_only(reply.status)
        for name, value in (reply.headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        for piece in reply.body:
            self.wfile.write(piece)

    def handle(self):
        self.server.connections += 1
        with suppress(OSError):
            super().handle()

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = answer


class Api(socketserver.ThreadingTCPServer):
    """Records each request, and gives the replies in turn. The last one repeats."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, *replies, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{host}:{self.port}"
        self.seen, self.connections = [], 0
        self.will(*replies or [{"ok": True}])
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def will(self, *replies):
        """A reply is a Reply, a JSON value, or a function from the request to either."""
        self._replies = list(replies)

    def answer(self, seen):
        reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(seen) if callable(reply) else reply
        return reply if isinstance(reply, Reply) else Reply(reply)

    @property
    def last(self):
        return self.seen[-1]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Model(Api):
    """An OpenAI-compatible model. It calls tools as the user's JSON message says, then repeats what they gave."""

    KEY = "model-key-7d1c0a94e2"

    def __init__(self):
        super().__init__(self.obey)
        self.settings = {"LLM_BASE_URL": self.url + "/v1", "OPENAI_API_KEY": self.KEY, "MODEL_NAME": "small"}

    def reset(self):
        self.seen.clear()
        self.will(self.obey)

    def answer(self, seen):
        reply = super().answer(seen)
        if not (isinstance(reply.body, dict) and "choices" in reply.body and seen.json.get("stream")):
            return reply
        [choice] = reply.body["choices"]
        calls = [call | {"index": index} for index, call in enumerate(choice["message"].get("tool_calls", []))]
        return self.streams([choice["message"] | {"tool_calls": calls}], choice["finish_reason"])

    @classmethod
    def streams(cls, pieces, reason="stop"):
        """Each piece is text, a delta, or bytes to send as they are."""

        def chunk(delta, finish_reason=None):
            choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
            content = cls._completion({}, None) | {"object": "chat.completion.chunk", "choices": [choice]}
            return b"data: %s\n\n" % json.dumps(content | {"usage": finish_reason and content["usage"]}).encode()

        def body():
            for piece in pieces:
                yield (
                    piece
                    if isinstance(piece, bytes)
                    else chunk({"content": piece} if isinstance(piece, str) else piece)
                )
            yield chunk({}, reason) + b"data: [DONE]\n\n"

        return Reply(body(), headers={"Content-Type": "text/event-stream"})

    def obey(self, seen):
        last = seen.json["messages"][-1]
        if last["role"] == "tool":
            return self.says(f"The tool said {last['content']}")
        return self.calls(**json.loads(last["content"])) if last["content"].startswith("{") else self.says("Hello.")

    @classmethod
    def says(cls, text):
        return cls._completion({"content": text}, "stop")

    @classmethod
    def calls(cls, **arguments_by_tool):
        calls = [
            {
                "id": f"call_{name}_{time.time_ns()}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)},
            }
            for name, arguments in arguments_by_tool.items()
        ]
        return cls._completion({"content": None, "tool_calls": calls}, "tool_calls")

    @staticmethod
    def _completion(message, reason):
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        head = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted"}
        return head | {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3, "total_tokens": 10}}


class Relay(Api):
    """Passes requests on to a port. `will` can put a fault in the way, such as `lose_reply`."""

    def __init__(self, port):
        super().__init__(self.forward)
        self._onward = port

    def answer(self, seen):
        # The web app asks this every few seconds, which must not use up a fault.
        return self.forward(seen) if seen.path == "/healthz" else super().answer(seen)

    def forward(self, seen):
        with suppress(OSError), closing(http.client.HTTPConnection("127.0.0.1", self._onward)) as connection:
            connection.request(seen.method, seen.target, seen.body, dict(seen.headers))
            response = connection.getresponse()
            headers = {name.title(): value for name, value in response.getheaders()}
            return Reply(response.read(), response.status, headers)
        return Reply(status=502)

    def lose_reply(self, seen):
        self.forward(seen)
        return HANG_UP
