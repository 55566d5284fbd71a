"""Loads, stores and samples of resources."""
