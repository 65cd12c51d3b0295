"""Uses of private parts of the libraries that the core needs."""
