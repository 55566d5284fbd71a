"""Rules that operations of every kind can break."""
