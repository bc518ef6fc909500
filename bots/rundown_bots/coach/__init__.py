"""The value of each option in a played hand, its grade and reasons, and the leaks that repeat."""
