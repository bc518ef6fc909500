"""The Learn place: the guided hand, the course, puzzles and practice."""
