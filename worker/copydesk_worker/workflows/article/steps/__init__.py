"""The team's steps, a file for each."""
