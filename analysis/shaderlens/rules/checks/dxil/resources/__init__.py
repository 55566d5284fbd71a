"""The resources that a module declares."""
