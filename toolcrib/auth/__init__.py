"""The ways to sign in to an API."""
