"""Keeping this app's database and the Agent Manager's in agreement.

A change is written down before the Agent Manager is asked to make it, and deleted in the transaction that
records the result. One that is left standing, after a crash or a lost reply, is repaired later.
"""
