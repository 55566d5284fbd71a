"""Vertex and pixel shaders: their inputs, the rasteriser between them, and the render target."""
