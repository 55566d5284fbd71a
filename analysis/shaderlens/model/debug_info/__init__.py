"""Debug info as plain records, alike for DXC's LLVM 3.7 and for Clang. Malformed nodes read as None."""
