"""JSON Schema: normalizing what users write, fitting values to it, and showing it to models."""
