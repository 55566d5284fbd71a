"""What a run observes that a GPU hides."""
