"""The game: cards, rules, hands, tables and their records. No numpy and no Qt."""

from rundown_engine.forwarding import forward_moved_modules

forward_moved_modules()
