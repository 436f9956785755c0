"""The gunicorn worker that runs the Agent Manager."""

from typing import Any, ClassVar

from uvicorn_worker import UvicornWorker


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS: ClassVar[dict[str, Any]] = {
        "loop": "uvloop",
        "http": "httptools",
        "access_log": False,
        "proxy_headers": False,
        # Cancels open requests early enough to stop the agents before gunicorn loses patience.
        "timeout_graceful_shutdown": 3,
    }
