"""What a run of the shader adds to the editor."""
