"""A small client that trusts nothing a server sends, and says what was wrong with it."""
