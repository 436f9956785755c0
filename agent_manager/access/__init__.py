"""What each key may use, and each worker's cache of that."""
