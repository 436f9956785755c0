"""Keeping the stored agents running, as local processes or in Kubernetes."""
