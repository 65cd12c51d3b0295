"""What crosses HTTP, other than records."""
