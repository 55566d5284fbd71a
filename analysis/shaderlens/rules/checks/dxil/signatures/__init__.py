"""Inputs and outputs: their semantics, their packing, and the code that reads and writes them."""
