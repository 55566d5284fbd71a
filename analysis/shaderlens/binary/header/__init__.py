"""The comment that DXC prints above a module."""
