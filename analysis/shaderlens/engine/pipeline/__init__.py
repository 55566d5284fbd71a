"""Pipelines in the YAML format of LLVM's offload test suite."""
