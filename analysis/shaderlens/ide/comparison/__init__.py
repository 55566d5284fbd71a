"""What changed between two builds of a shader, or of a folder of them."""
