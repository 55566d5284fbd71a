"""What `shaderlens run` finds while it executes a shader."""
