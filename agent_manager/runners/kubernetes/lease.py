"""Choosing the one worker, among those of all replicas, that writes to the cluster.

With several, old and new replicas would undo each other's work during an upgrade. The holder also notes on the Lease
why an agent could not be deployed, so that any worker can tell its owner.
"""

import itertools
import os
import secrets
import socket
import time
from typing import Any

from agent_manager.runners.kubernetes.api import KINDS, REQUEST_SECONDS, Api, ClusterError, Json
from servicekit.database import now
from toolcrib import jsontext
from toolcrib.messages import pack, unpack

_RENEW_SECONDS = 2
# Long enough for a renewal, a wait and a request, so that a write never begins under a lease that has run out.
_LEASE_SECONDS = 3 * REQUEST_SECONDS
_PROBLEMS = "toolcrib/problems"
# An object's annotations may take 256 KiB.
_MOST_PROBLEMS = 150


class Lease:
    def __init__(self, api: Api, name: str) -> None:
        self._api, self._name, self._salt = api, name, secrets.token_hex(4)
        self._held = False
        self._ask_again_at = 0.0
        # The version last seen, and since when. Machines' clocks differ, so the holder's own times are not believed.
        self._version, self._unchanged_since = "", 0.0
        self._problems: dict[str, Any] = {}

    @property
    def _identity(self) -> str:
        return f"{socket.gethostname()}-{os.getpid()}-{self._salt}"

    async def hold(self) -> bool:
        """Take or renew the lease if it is time to. Call this before every write."""
        if time.monotonic() >= self._ask_again_at:
            asked_at = time.monotonic()
            self._held = await self._is_available() and await self._write(self._identity)
            self._ask_again_at = asked_at + _RENEW_SECONDS
        return self._held

    async def release(self) -> None:
        # Read again, since a renewal may have been cancelled after the API server took it.
        if self._held and await self._is_available():
            self._held = False
            await self._write("")

    def report(self, problems: dict[str, str]) -> None:
        """By revision. They are written with the next renewal."""
        packed = {revision: pack(cause) for revision, cause in itertools.islice(problems.items(), _MOST_PROBLEMS)}
        if packed != self._problems:
            self._problems, self._ask_again_at = packed, 0

    async def problem(self, revision: str) -> str | None:
        lease = await self._api.get("Lease", self._name) or {"metadata": {}}
        problems = jsontext.loads(lease["metadata"].get("annotations", {}).get(_PROBLEMS, "{}"))
        cause: str | None = unpack(problems.get(revision))
        return cause

    async def _is_available(self) -> bool:
        lease = await self._api.get("Lease", self._name) or {"metadata": {"resourceVersion": ""}}
        self._observe(lease)
        spec = lease.get("spec", {})
        if spec.get("holderIdentity", "") in ("", self._identity):
            return True
        return bool(time.monotonic() - self._unchanged_since > spec.get("leaseDurationSeconds", _LEASE_SECONDS))

    async def _write(self, holder: str) -> bool:
        metadata = {
            "name": self._name,
            "resourceVersion": self._version,
            "annotations": {_PROBLEMS: jsontext.dumps(self._problems)},
        }
        renewed = now().strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        spec = {"holderIdentity": holder, "leaseDurationSeconds": _LEASE_SECONDS, "renewTime": renewed}
        try:
            lease = {"apiVersion": KINDS["Lease"][0], "kind": "Lease", "metadata": metadata, "spec": spec}
            self._observe(await self._api.save(lease))
        except ClusterError as error:
            if error.code != 409:
                raise
            return False
        return True

    def _observe(self, lease: Json) -> None:
        if lease["metadata"]["resourceVersion"] != self._version:
            self._version, self._unchanged_since = lease["metadata"]["resourceVersion"], time.monotonic()
