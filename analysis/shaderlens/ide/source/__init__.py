"""What the IR of a debug build says about the lines of its source. Lines count from 1 there."""
