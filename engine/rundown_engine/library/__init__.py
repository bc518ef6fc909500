"""The player's library in SQLite: hands, bankroll, documents, search, statistics, reviews and backups."""
