"""The client of a machine that has only a server's URL and a key."""
