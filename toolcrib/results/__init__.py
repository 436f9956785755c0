"""Turning an API's reply into what a model gets."""
