"""Compares a container's parts with its module, as the validator does."""
