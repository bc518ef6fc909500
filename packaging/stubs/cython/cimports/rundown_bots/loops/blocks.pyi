from rundown_bots.loops.blocks import Dealer as Dealer
from rundown_bots.loops.blocks import Ranker as Ranker

LANES: int
DECK: int
BOARD: int
BLOCK: int
