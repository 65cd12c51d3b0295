"""The outside services that a job calls."""
