"""Sending an HTTP request safely, and reading its reply. Nothing here knows what a tool is."""
