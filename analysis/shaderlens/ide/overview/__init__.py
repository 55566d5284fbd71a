"""The status bar and the shader overview."""
