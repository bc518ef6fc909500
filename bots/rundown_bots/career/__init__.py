"""What lasts from one sitting to the next: the career, the rating, duplicate matches and the opponents' past."""
