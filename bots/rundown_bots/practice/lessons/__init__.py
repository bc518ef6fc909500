"""The course for Hold'em players: short lessons whose every step is a question or a decision at the table."""
