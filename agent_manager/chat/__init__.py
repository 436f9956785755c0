"""Chatting with a running agent."""
