"""The target, the versions, and the shape of metadata on the module and on instructions."""
