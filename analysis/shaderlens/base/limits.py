"""The stated limits on input. docs/limits.md says what happens past each."""

MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_LINE_LENGTH = 32 * 1024 * 1024
MAX_NESTING = 100
MAX_NUMBER_DIGITS = 1000
MAX_LANES = 1024
"""The longest vector or array that is followed element by element: DXIL's longest vector."""
MAX_DIAGNOSTICS = 1000
MAX_SEARCHED_FOLDERS = 20_000
"""In each of the workspace's folders, for a source file that is in none of the likely places."""
MAX_VARIABLE_PARTS = 1 << 18
"""The members, elements and scalars of one source variable that PIX's numbers are computed for."""
MAX_BITCODE_BYTES = 64 * 1024 * 1024
MAX_EXPANSION = 200
"""How many times larger than a binary file its text, or a packed part of it, may be."""
QUICK_STATEMENTS = 2500
"""The most that a hover analyses by itself, which takes about 15 ms. More waits for a pause in typing."""
MAX_COMPILE_SECONDS = 300
