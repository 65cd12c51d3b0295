"""The library, as a running job searches it."""
