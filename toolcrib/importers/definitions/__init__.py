"""Making definitions from drafts, with the server, the credential and the values that the user chose."""
