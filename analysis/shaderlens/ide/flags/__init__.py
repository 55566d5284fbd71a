"""Why a function or a module has its flags."""
