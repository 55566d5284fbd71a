"""Which threads agree on a value or run a block together. `analysis.uniformity_of` is the way in."""
