"""The one way from a file to a `Source`, for the command line, the language server and the debug adapter."""
