"""Keeping this app's database and the Agent Manager's in agreement.

A row in `open_changes` is committed before the Agent Manager is asked for a change, and deleted in the transaction
that records the result. If a crash or a lost reply leaves the row behind, the change is repaired later.
"""
