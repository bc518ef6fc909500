"""Reading the text of a range, and listing the holdings that it names."""
