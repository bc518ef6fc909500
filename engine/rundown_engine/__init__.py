"""The game: cards, rules, hands, tables and their records. No numpy and no Qt."""
