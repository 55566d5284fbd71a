"""Entry points, and the state of each stage."""
