"""Whole-file answers, which the command line prints."""
