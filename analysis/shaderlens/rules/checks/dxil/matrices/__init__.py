"""The validator's rules for linear algebra."""
