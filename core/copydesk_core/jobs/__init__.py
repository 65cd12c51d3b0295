"""A job as data: as it is submitted, and as it is read back."""
