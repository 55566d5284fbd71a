"""The engine's stated limits. docs/limits.md says what happens past each."""

MAX_GROUP_THREADS = 1024
MAX_VARIABLE_BYTES = 256 * 1024
"""Of a thread's own variables together; also of a group's, and of the constant ones."""
MAX_STEPS = 4_000_000
"""The instructions that one thread may run."""
MAX_HISTORY_BYTES = 512 * 1024 * 1024
