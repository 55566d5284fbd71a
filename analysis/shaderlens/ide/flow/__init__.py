"""Control-flow graphs for people."""
