"""Compiles HLSL with the user's `dxc` or `clang`. No file in a repository chooses the program."""
