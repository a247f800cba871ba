"""One module for each handler. These files are yours."""
