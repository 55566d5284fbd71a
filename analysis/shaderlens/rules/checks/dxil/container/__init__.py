"""The parts of a container around the module, and its root signature."""
