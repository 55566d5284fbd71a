"""Matrices and vectors of linear algebra, in shader model 6.10."""
