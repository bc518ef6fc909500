"""Hand history file formats."""
