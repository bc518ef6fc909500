"""Every number that shapes the bots' play. Change none without running benchmarks/bots.py."""

# Simulation budgets, in deals, so that a seed repeats on any machine.
EQUITY_DEALS = 1500
SPLIT_DEALS = 2500
CANDIDATE_HOLDINGS = 1500
RANGE_SIZE = 200
RUN_OUTS_A_HOLDING = 14
RIVALS_A_HOLDING = 24

# Before the flop. A width is the fraction of all hands, counted from the best.
OPEN_WIDTH_BY_PLAYERS_BEHIND = (0.25, 0.45, 0.46, 0.3, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
WIDTH_BY_HOLE_SIZE = {2: 0.95, 4: 1.0, 5: 1.0, 6: 1.05}  # More cards bring hands closer in value.
HEADS_UP_OPEN_WIDTH = 0.8
RAISE_OVER_LIMPERS = 0.65  # Of the opening width.
RERAISE_WIDTH = 0.3  # Of the width of the raise before it.
COLD_CALL_WIDTH = 0.27
BIG_BLIND_DEFENCE_WIDTH = 0.55
HEADS_UP_DEFENCE_WIDTH = 0.85
LIMP_WIDTH = 0.65
CHEAP_PRICE = 0.26  # A call of less than this share of the pot is made on equity alone.
NO_LIMIT_OPEN_POT_FRACTION = 0.6

# How much of its equity a hand wins while there is betting to come.
REALISED_IN_POSITION = 0.98
REALISED_OUT_OF_POSITION = 0.86
LOST_TO_EACH_PLAYER_BEHIND = 0.02

# After the flop, a value bet needs an equity of BASE + SHARE / players: 62% heads-up, 50% three-way.
VALUE_BASE = 0.25
VALUE_SHARE = 0.74
RAISE_MARGIN = 0.12
FIXED_LIMIT_DISCOUNT = 0.06
POSITION_DISCOUNT = 0.03
BOLDNESS = 0.06  # The equity that one unit of aggression stands in for.
SLOW_PLAY_CHANCE = 0.15
SEMI_BLUFF_EQUITY = 0.6  # Of what a value bet needs.
SEMI_BLUFF_CHANCE = 0.4
BLUFF_CHANCE = 0.28
BLUFF_OUT_OF_POSITION = 0.6
HOPELESS_EQUITY = 0.22
BET_POT_FRACTIONS = (0.6, 0.75, 1.0)
COMMITTED_STACK_FRACTION = 0.7  # A bet of more of the stack than this goes all-in, where the limit allows.

# Reading an opponent. A cut is the place in their own range, from 0 (worst) to 1, above which they take an action.
BET_CUT = 0.45
RAISE_CUT = 0.7
CALL_CUT = 0.12
CUT_FOR_A_POT_BET = 0.22  # Added in proportion to the size, up to the pot.
CUT_SOFTNESS = 0.07
BLUFF_WEIGHT = 0.13
STRONG_CUT = 0.7
STRONG_HANDS_THAT_CHECK = 0.45
WIDTH_SOFTNESS = 0.2  # Of the width.
RECKLESS_WEIGHT = 0.4
SURPRISE_WEIGHT = 0.3  # Of the width: anyone may turn up with anything.
