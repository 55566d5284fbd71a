"""A history as a debugger shows it: frames, moves between them, breakpoints and values."""
