"""Every number that shapes the classic bot's play. None may change, since it is the yardstick."""

# Budgets, in deals and holdings, so that a seed repeats on any machine.
POOL_SIZE = 768
PREFLOP_POOL_SIZE = 256
RUN_OUT_ROUNDS = (8, 2, 1, 1)  # By street. A round has a board for each unseen card.
MOST_CROWDS = 32  # The likeliest sets of callers.
MOST_PUSHERS = 2
NEGLIGIBLE_CHANCE = 0.01
ANY_HANDS_IN_POOL = 0.1

# The chart. A width is a share of all hands, counted from the best.
OPEN_WIDTH_BY_PLAYERS_BEHIND = (0.25, 0.42, 0.46, 0.3, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
WIDTH_BY_HOLE_SIZE = {2: 0.95, 4: 1.0, 5: 1.0, 6: 1.05}  # More cards bring hands closer in value.
HEADS_UP_OPEN_WIDTH = 0.88
ANTE_ELASTICITY = 0.6
RAISE_FOR_EACH_LIMPER = 0.72
COMPLETING_WIDTH = 0.2  # Of the hands that the small blind would fold.
RERAISE_WIDTH = 0.27  # Of the width of the raise before it.
FIXED_LIMIT_RERAISE_WIDTH = 0.4
LIMP_WIDTH = 0.6
CALLER_WIDTH = 1.2  # Of the width of the raise that was called.
# Against a pot-sized raise: a width, plus a multiple of the raiser's.
COLD_CALL_WIDTH = (0.09, 0.4)
COLD_CALL_TWO_WIDTH = (0.02, 0.5)
SMALL_BLIND_WIDTH = (0.06, 0.35)
BIG_BLIND_WIDTH = (0.24, 0.58)
CONTINUE_WIDTH = (0.07, 2.4)
HOLDEM_CONTINUE = 0.65
PRICE_ELASTICITY = 1.4
WIDTH_FOR_EACH_CALLER = 0.72
NO_LIMIT_OPEN_POT_FRACTION = 0.6
CHART_MIXING = 0.2
THEFT = 2
THEFT_BASE = 1.5  # Above 1, so that a few more folds from one who never folds do not count for much.
MOST_THEFT = 4
SHORT_STACK = 12  # Big blinds.
BIG_DECISION = 0.16  # Of the stack.

# A stranger's habits.
STRANGERS_LOOSENESS = 1.1
MOST_USUAL_STAY = 0.93
PREFLOP_BLUFFS = 0.15
BETS_BY_ROLE = {"leads": 0.56, "waits": 0.18, "takes over": 0.5, "last": 0.47, "first": 0.36}
BETS_FOR_EACH_RIVAL = 0.78
FIXED_LIMIT_BETTING = 1.35
FOLDING_BY_STREET = (0, 0.8, 0.85, 1.0)  # 1 folds just so often that a bluff breaks even.
FOLDING_BY_LAST_ACTION = {"check": 1.1, "call": 0.85, "bet": 0.7, "raise": 0.35}
SHARED_DEFENCE = 0.7
STAYS_AGAINST_TWO_BETS = 0.4
RAISES_WHEN_STAYING = (0.18, 0.24)  # Against other bets, and against small ones.
BLUFFING_BY_STREET = (0, 0.5, 0.45, 0.5)  # 1 bluffs just so often that a call breaks even.
BLUFFING_IN_RAISES = 0.5
SMALL_PRICE = 0.225
LARGE_PRICE = 0.31
USUAL_BET_SIZE = 0.75
LARGEST_SIZE = 1.5
SIZE_TELL = 0.9
HUGE_SIZE = 4  # Beyond this many pots a bet says more. A short stack's all-in stays below it.

# From how often to with what.
PATIENCE = {"pre-flop": 0.2, "waits": 0.7, "first": 0.4, "last": 0.15, "facing": 0.45, "closing": 0.05}
SOFTNESS = 0.65
SURPRISE = 0.08
KNOWN_SURPRISE = 0.03
SURPRISE_IN_RAISES = 0.5
RAREST_MOVE = 0.02
WILD_PLAYERS = 0.04  # The odds that a stranger is one.
WILDEST_MOVE = 1.7
MOST_WILDNESS = 0.3
WILD_PUSHES = (0.75, 0.2)  # Where nobody has bet, and against a bet.
# By street: a hand's share against two others, from where it starts to be kept whatever comes to where it always is.
NEVER_FOLDED_WORTH = ((1, 2), (0.42, 0.6), (0.5, 0.72), (0.7, 0.92))
SPLIT_POT_WORTH = 1.15  # The best hands of a split game take less of the pot.

# Learning.
MEMORY = 500  # Chances under one heading.
BLUFF_STANDING = 0.55  # A river bet was a bluff if it beat less than this share of all hands.
TIMID_BLUFFING = 1.3
EAGER_BLUFFING = 0.5

# The streets to come, in pots.
FUTURE_BET = 0.7
FUTURE_RAISE = 3.0  # Times the bet.
FUTURE_STAYS_AFTER_A_BET = 0.55
FUTURE_DOUBT = 0.6
MOST_OF_A_STACK_WON = 0.5  # On average, however good the hand, where the stack is a pot or less.
STACK_ELASTICITY = 0.3  # How that many chips grow with a deeper stack.
FUTURE_GROWTH = 0.6  # On the turn.
FIXED_LIMIT_GROWTH = 0.3
RIVER_POT_BASE = 0.3  # The pot that a hopeless hand takes to the river, on average.
RIVER_POT_TOP = 0.5  # The share from which a better hand takes no larger one there.
TURN_SHRINKAGE = 0.15
TURN_BLUR = (0.3, 0.5)  # Hold'em, Omaha.
SPLIT_POT_BLUR = 0.4
BETTING_BY_AN_ALL_IN = 0.3
PREFLOP_LEVERAGE = 1.0
POSITION_EDGE = 0.02
PLAYABILITY = 0.22  # Of its share, lost by a hand for each time e that it ranks below the chart's last.
BEST_PLAYABILITY = 0.12
PREFLOP_DOUBT = 0.11  # Of the share.
LIMP_DOUBT = 0.3  # Of a limp's value.
DEEP_IN_POTS = 4

# Choosing.
BET_SIZES = (0.42, 0.7, 1.0)
RAISE_SIZES = (0.6, 1.0)
LARGEST_SHOVE = 4.5
COMMITTED_STACK_FRACTION = 0.7  # A bet of more of the stack than this goes all-in, where the limit allows.
RERAISING_SHARE = 0.5
MIXING = 0.015  # Of the pot.
DEFENCE = 0.05  # Of the call.
BETTING_DOUBT = (0.08, 0.2)  # Of the chips that a bet, and a raise, would lose if called.
