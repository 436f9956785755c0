"""cURL commands."""
