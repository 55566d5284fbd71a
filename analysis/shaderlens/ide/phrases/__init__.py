"""Each analysis in words, which hovers, hints and reports share."""
