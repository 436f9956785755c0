"""The local runner: a supervised process for each agent. It is not a sandbox."""
