"""One reader for each part of a container that is not code."""
