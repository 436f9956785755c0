"""The call log and the metrics. The newest calls of a tool are stored one by one, and all of them as tallies."""
