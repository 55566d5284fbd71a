"""The engine's stated limits. docs/limits.md says what happens past each."""

MAX_GROUP_THREADS = 1024
MAX_VARIABLE_BYTES = 256 * 1024
"""Of a thread's own variables together; also of a group's, and of the constant ones."""
MAX_GROUP_BYTES = 1024 * 1024 * 1024
"""Of the values and variables of all threads of one group."""
MAX_STEPS = 2_000_000
"""The instructions that one thread may run."""
MAX_HISTORY_BYTES = 512 * 1024 * 1024
MAX_PIPELINE_TEXT = 32 * 1024 * 1024
MAX_PIPELINE_BYTES = 1024 * 1024 * 1024
"""Of all of a pipeline's buffers together."""
MAX_RESOURCES = 65_536
MAX_TEXTURE_SIDE = 16_384
MAX_GROUPS = 1 << 24
MAX_VERTICES = 1 << 20
