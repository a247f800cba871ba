"""Says why a server, or a client's entry for one, does not work."""
