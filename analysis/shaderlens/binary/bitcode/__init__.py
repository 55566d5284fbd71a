"""LLVM 3.7 bitcode, read as DXC reads it and printed as DXC prints it. Only `binary/` knows this model."""
