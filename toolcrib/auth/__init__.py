"""The ways to sign in to an API: one class for each, listed in `kinds`. See docs/architecture.md to add one."""
