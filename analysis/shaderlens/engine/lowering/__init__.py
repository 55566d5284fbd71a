"""From the model of a module to a program."""
