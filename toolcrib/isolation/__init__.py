"""Keeping work that may be slow from holding up other users' calls."""
