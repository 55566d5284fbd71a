"""Answers to questions and pasted messages."""
