"""Compiled shaders: bytes to the parts of a container, and bitcode to the text that DXC prints."""
