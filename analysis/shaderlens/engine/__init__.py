"""Runs shaders on the CPU. It knows no files and no protocol."""
