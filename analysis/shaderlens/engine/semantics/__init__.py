"""The rows of the table of operations, one family a file."""
