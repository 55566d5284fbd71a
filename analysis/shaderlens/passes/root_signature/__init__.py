"""Whether a root signature is valid, and where it binds each of a shader's resources."""
