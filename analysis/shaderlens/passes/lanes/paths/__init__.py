"""Whether a path through the blocks can really be taken."""
