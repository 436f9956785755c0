"""Building a tool's HTTP request from checked arguments."""
