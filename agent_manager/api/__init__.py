"""The endpoints, apart from /mcp."""
