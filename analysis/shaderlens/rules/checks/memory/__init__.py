"""Uses of memory that compilers let pass, and that go wrong on a GPU."""
