"""One module for each hand-written tool. These files are yours."""
