"""What one holding is on a board, in a player's terms: its made hand, draws, blockers and low.

Each kind is an enum, best first, whose values are its names. `own` is always the private cards that play in the half.
rundown_bots.odds.board_kinds asks the same functions about whole ranges.
"""
