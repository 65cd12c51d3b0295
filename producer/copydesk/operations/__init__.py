"""What a user can do, whichever way they ask."""
