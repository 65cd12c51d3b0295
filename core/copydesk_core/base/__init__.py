"""What every other folder may use: errors, text, validation, logging and Postgres."""
