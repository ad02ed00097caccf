"""One file a page: gather input, call `core`, draw."""
