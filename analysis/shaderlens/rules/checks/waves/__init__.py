"""Threads of a wave that disagree where the hardware needs them to agree."""
