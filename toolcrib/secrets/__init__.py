"""Finding the secrets in a definition, taking them out and putting them back."""
