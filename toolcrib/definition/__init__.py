"""The format in which users describe a tool."""
