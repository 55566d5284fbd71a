"""The report on a folder of shaders, as data, as a page and as a table."""
