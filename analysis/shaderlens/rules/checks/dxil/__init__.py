"""The rules of DXC's validator."""
