"""The part of LLVM that DXIL has: instructions, types, declarations and control flow."""
