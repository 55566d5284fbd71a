"""What the validator accepts, but Direct3D refuses to load; and PDBs that do not fit."""
