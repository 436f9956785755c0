"""The small API that docs/walkthrough.md turns into a tool. Run it with `python3 examples/shop.py [PORT]`."""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "shop-key-12345"
ORDERS = {
    "/orders/7": {"item": "Blue teapot", "status": "shipped", "arrives": "Friday"},
    "/orders/8": {"item": "Oak tray", "status": "packing", "arrives": "Monday"},
}


class Shop(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.headers["X-API-Key"] != KEY:
            self.reply(401, {"error": "Wrong API key."})
        elif self.path not in ORDERS:
            self.reply(404, {"error": "No such order."})
        else:
            self.reply(200, {"shop": "Demo shop", "order": ORDERS[self.path]})

    def reply(self, status: int, content: object) -> None:
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 9000
    with ThreadingHTTPServer(("127.0.0.1", port), Shop) as server:
        print(f"The shop is at http://127.0.0.1:{port}", flush=True)
        server.serve_forever()
