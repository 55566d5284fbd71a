"""What one wave did, kept so that it can be walked forward and back."""
