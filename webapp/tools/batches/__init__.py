"""Doing one thing to many tools."""
