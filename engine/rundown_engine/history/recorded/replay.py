"""A transcript as a finished hand."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import gt

from rundown_engine.actions import Action, Call, DealBoard, DealHole, Fold, Muck, Raise, Show
from rundown_engine.betting import open_round
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Acted, BoardDealt, Event, Forced, HoleDealt, Mucked, Posted, Shown, Street, Verb
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import HouseRules, Setup
from rundown_engine.history.record import AsRecorded, HandRecord, Onlooker
from rundown_engine.history.recorded.ledger import Ledger
from rundown_engine.history.recorded.payment import pay
from rundown_engine.history.recorded.seating import chairs_by_name, dealt_in
from rundown_engine.history.recorded.transcript import InconsistentError, Transcript
from rundown_engine.middle import Middle

RAKE_WORKED_OUT = "The site states no rake. It is worked out as what the wins leave of the pot."


def replay(readings: Iterable[Transcript]) -> HandRecord:
    """The first reading of a file's words whose chips add up. If none does, the first one's error."""
    errors: list[InconsistentError] = []
    tried: list[Transcript] = []
    for transcript in readings:
        try:
            return _replay(transcript, returns=True)
        except InconsistentError as error:
            errors.append(error)
            tried.append(transcript)
    for transcript in tried:
        with suppress(InconsistentError):
            return _replay(transcript, returns=False)
    raise errors[0]


def has_worked_out_rake(record: HandRecord) -> bool:
    return record.as_recorded is not None and RAKE_WORKED_OUT in record.as_recorded.remarks


def _replay(transcript: Transcript, *, returns: bool) -> HandRecord:
    ledger = Ledger(transcript, dealt_in(transcript), transcript.unit(), returns=returns)
    ledger.follow()
    # Only a player who folded can lose a bet that nobody matched.
    top = sorted(zip((stake.bet for stake in ledger.stakes), ledger.live, strict=True))[-2:]
    if top[1][0] > top[0][0] and top[1][1]:
        raise InconsistentError("a bet that nobody called stays in the pot")
    setup = _setup(ledger)
    payment = pay(ledger, setup)
    log = (*ledger.log, *payment.events, *ledger.after_awards)
    stacks = tuple(stack + gain for stack, gain in zip(ledger.stacks, payment.gains, strict=True))
    mucked = {event.seat for event in log if isinstance(event, Mucked)}
    live = tuple(is_live and seat not in mucked for seat, is_live in enumerate(ledger.live))
    count = len(stacks)
    shown = tuple((seat, ()) for seat in ledger.shown)
    board, *others = ledger.boards
    middle = Middle(ledger.holes, ((),) * count, board, tuple(ledger.stakes), ledger.pots, (), shown, tuple(others))
    last_round = open_round(setup, Street.RIVER, stacks, (0,) * count, live, 0)
    hand = Hand(setup, Phase.FINISHED, None, last_round, middle, tuple(_actions(log, setup.boards)), log, 0)

    chairs, chair_count = chairs_by_name(transcript)
    by_the_rules = zip(hand.nets, payment.gains, payment.gains_by_the_rules, strict=True)
    nets = tuple(net - theirs + ours for net, theirs, ours in by_the_rules)
    onlookers = (seat for seat in sorted(transcript.seats) if seat.name not in ledger.names)
    return HandRecord(
        transcript.id,
        hand,
        ledger.names,
        tuple(chairs[name] for name in ledger.names),
        chair_count,
        hero=ledger.names.index(transcript.hero) if transcript.hero in ledger.names else None,
        played_at=transcript.played_at,
        unit=ledger.unit,
        origin=transcript.origin,
        as_recorded=AsRecorded(
            ledger.chips(transcript.small_blind),
            ledger.cap,
            tuple(Onlooker(chairs[seat.name], seat.name, ledger.chips(seat.stack)) for seat in onlookers),
            None if nets == hand.nets else nets,
            (*transcript.remarks, RAKE_WORKED_OUT)
            if hand.rake and not transcript.states_rake
            else tuple(transcript.remarks),
        ),
    )


def _setup(ledger: Ledger) -> Setup:
    """The blinds are the table's own, so a short stack or a straddle from the blinds does not change the stakes."""
    transcript, count = ledger.transcript, len(ledger.names)
    antes, blinds, posts, dead = ([0] * count for _ in range(4))
    owed = {Forced.SMALL_BLIND: ledger.chips(transcript.small_blind), Forced.BIG_BLIND: ledger.big_blind}
    for event in ledger.log:
        if not isinstance(event, Posted):
            break
        seat, kind = event.seat, event.kind
        if not kind.is_live:
            (antes if kind is Forced.ANTE else dead)[seat] += event.amount
        elif kind in owed and seat < 2 and not blinds[seat]:
            blinds[seat] = max(owed.pop(kind), event.amount)
        else:
            (blinds if kind is Forced.STRADDLE and seat >= 2 else posts)[seat] += event.amount
    big_bet = ledger.chips(transcript.big_bet) or 2 * ledger.big_blind
    has_betting = any(isinstance(event, Acted) for event in takewhile(_is_before_flop, ledger.log))
    bomb_pot = all(antes) and not (any(blinds) or any(posts) or has_betting) and _outlasts_antes(ledger, antes)
    return Setup(
        transcript.game,
        transcript.limit,
        ledger.starts,
        tuple(antes),
        tuple(blinds),
        ledger.big_blind,
        big_bet,
        tuple(posts),
        tuple(dead),
        house=HouseRules(cap_raises=False),
        bomb_pot=bomb_pot,
        boards=ledger.dealing.side_by_side,
        table_small_blind=ledger.chips(transcript.small_blind) if bomb_pot else 0,
    )


def _is_before_flop(event: Event) -> bool:
    return not isinstance(event, BoardDealt)


def _outlasts_antes(ledger: Ledger, antes: Sequence[int]) -> bool:
    """A tournament's antes can take all that the blinds have, which makes no bomb pot."""
    return not ledger.transcript.origin.tourney or all(map(gt, ledger.starts[:2], antes))


def _actions(log: Sequence[Event], boards: int) -> Iterator[Action]:
    for event in log:
        match event:
            case HoleDealt(seat, cards):
                yield DealHole(seat, cards)
            case BoardDealt(_, cards, run) if not run or boards > 1:
                yield DealBoard(cards)
            case Acted(seat, Verb.FOLD):
                yield Fold(seat, event.timed_out)
            case Acted(seat, Verb.CHECK | Verb.CALL):
                yield Call(seat, event.timed_out)
            case Acted(seat, to=to):
                yield Raise(seat, to)
            case Shown(seat, cards) if UNKNOWN not in cards:
                yield Show(seat)
            case Mucked(seat):
                yield Muck(seat, forfeit=True)
