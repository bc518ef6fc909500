"""The sittings, and the game review of one."""
