"""Stored agents, and their chats that wait for an approval."""
