"""A folder for each screen. None imports another."""
