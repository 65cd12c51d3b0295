"""Requests to the outside: the address guard, size caps, and the hiding of secrets."""
