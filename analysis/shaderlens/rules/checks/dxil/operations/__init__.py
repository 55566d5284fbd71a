"""Calls of `dx.op` functions: opcodes, operands, handles, barriers and rays."""
