"""A tool's arguments: their names, their checks, and the place of each in the request."""
