"""The declared mask, and the limits that a project sets itself."""
