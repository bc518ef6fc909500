"""Telling that a hand has lost its last wins, at sites that state no rake and write nothing after them."""

from collections.abc import Sequence
from decimal import Decimal

from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Returned
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded.replay import has_worked_out_rake


def check_every_pot_is_paid(record: HandRecord, wins: Sequence[Decimal]) -> None:
    """`wins` are the amounts of the hand's lines, of which these sites write one for each share of each pot.

    The sums cannot tell, because whatever the wins leave of the pot is taken for the rake.
    """
    if not has_worked_out_rake(record):
        return
    hand, awards = record.hand, record.hand.awards
    paid_seats, paid_pots = {award.seat for award in awards}, {award.pot for award in awards}
    results = enumerate(zip(record.computed_nets, record.nets, strict=True))
    has_unpaid_winner = any(ours > theirs and seat not in paid_seats for seat, (ours, theirs) in results)
    has_unpaid_pot = any(pot.amount > 1 and place not in paid_pots for place, pot in enumerate(hand.middle.pots))
    uncalled = {record.value(event.amount) for event in hand.log if isinstance(event, Returned)}
    lines = max(1, sum(win not in uncalled for win in wins))
    lacks_a_line = lines < len(awards) and min(award.amount for award in awards) <= hand.rake
    if has_unpaid_winner or has_unpaid_pot or lacks_a_line:
        raise InvalidInputError("it is cut off in its wins: part of the pot is paid to nobody")
