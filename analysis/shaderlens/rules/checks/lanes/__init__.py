"""Vector components that are undefined, unused or taken from the wrong place."""
