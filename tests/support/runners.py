"""Agents as the Agent Manager's own endpoints and its runner show them."""

import asyncio
import json
import os
import uuid
from unittest import mock

from agent_manager.agents import store
from agent_manager.context import Manager
from agent_manager.settings import Settings
from tests.support.waiting import eventually
from toolcrib.messages import unpack


def as_another_worker(product, work):
    """Run `await work(manager)` on an Agent Manager in this process, which shares only the product's settings."""
    with mock.patch.dict(os.environ, product.settings, clear=True):
        manager = Manager(Settings.from_environment())

    async def run():
        try:
            return await work(manager)
        finally:
            await manager.runner.close()
            manager.database.engine.dispose()

    return asyncio.run(run())


class DirectAgent:
    """One that is sent straight to the Agent Manager, which takes any environment and any resources."""

    def __init__(self, product, env=None, **resources):
        self._product, self.id, self.user_id = product, str(uuid.uuid4()), uuid.uuid4().hex
        self.selector = f"toolcrib/agent={self.id}"
        self.save(env, **resources)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.manager("DELETE", f"/agents/{self.id}")

    def manager(self, method, path, body=None):
        response = self._product.ask_manager(method, path, body)
        assert response.ok, response.text
        return response.json()

    def chat(self):
        """Returns the last event."""
        body = {"messages": [{"role": "user", "content": "Hi"}]}
        return json.loads(self._product.ask_manager("POST", f"/agents/{self.id}/chat", body).text.splitlines()[-1])

    def save(self, env=None, **resources):
        agent = {"name": "direct", "config": {"user_id": self.user_id, **resources}, "env": env}
        self.namespace = self.manager("PUT", f"/agents/{self.id}", agent)["namespace"]

    def status(self):
        agent = self.manager("GET", f"/agents?user_id={self.user_id}")["agents"][self.id]
        return agent["status"], unpack(agent["reason"])

    def becomes(self, status, words=""):
        """Returns the reason."""
        seen = []

        def has():
            seen.append(self.status())
            return seen[-1][0] == status and words in (seen[-1][1] or "")

        try:
            eventually(has)
        except AssertionError as error:
            error.add_note(f"It went through {list(dict.fromkeys(seen))}.")
            raise
        return seen[-1][1]

    def ask_runner(self, question):
        """`question` is "log" or "status"."""

        async def ask(manager):
            return await getattr(manager.runner, question)(await manager.database.run(store.find_agent, self.id))

        return as_another_worker(self._product, ask)
