"""The program that a deployed agent runs. It holds no API credential: its tools are called through /mcp."""
