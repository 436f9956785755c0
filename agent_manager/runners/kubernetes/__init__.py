"""The Kubernetes runner: a Deployment for each agent. See docs/kubernetes.md."""
