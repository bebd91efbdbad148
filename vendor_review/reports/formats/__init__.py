"""One module for each format, loaded only when it is asked for."""
