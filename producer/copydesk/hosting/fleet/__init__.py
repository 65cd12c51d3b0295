"""Setting machines up, joining them, and keeping their data."""
