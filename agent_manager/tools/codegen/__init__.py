"""Writing a tool as a Python file.

A user's text reaches the file only through `source`: as an escaped literal, or reduced to an ASCII identifier.
"""
