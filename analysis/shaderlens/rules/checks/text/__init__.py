"""Whether the text is LLVM IR at all: syntax, names and types."""
