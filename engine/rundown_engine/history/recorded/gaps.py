"""Working out what a site leaves unsaid from the rest of the hand."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal

from rundown_engine.events import Forced, Verb
from rundown_engine.games import Limit
from rundown_engine.history.formats.game_lookup import game_with, has_low
from rundown_engine.history.recorded.seating import MOST_CHAIRS
from rundown_engine.history.recorded.transcript import (
    ZERO,
    Bet,
    Deal,
    InconsistentError,
    Post,
    Reveal,
    Seated,
    Step,
    Transcript,
)

_USUAL_STACK_IN_BIG_BLINDS = 100
_CENT = Decimal("0.01")
# The stakes whose small blind is usually not half of the big one.
_SMALL_BLINDS = {Decimal(big): Decimal(small) for small, big in (("0.02", "0.05"), ("0.10", "0.25"), (2, 5), (10, 25))}


def put_in(transcript: Transcript, name: str) -> Decimal:
    """All of a player's chips so far, with a bet that may yet go back."""
    posts = [post for post in transcript.posts if post.name == name]
    total, bet = sum((post.amount for post in posts), ZERO), live_posts(transcript, name)
    for step in transcript.steps:
        if isinstance(step, Deal) and not step.run:
            bet = ZERO
        elif isinstance(step, Bet) and step.name == name:
            added = step.amount - bet if step.verb is Verb.RAISE else step.amount
            total, bet = total + added, bet + added
    return total


def live_posts(transcript: Transcript, name: str) -> Decimal:
    return sum((post.amount for post in transcript.posts if post.name == name and post.kind.is_live), ZERO)


def settle_game(transcript: Transcript) -> None:
    """A header may say Omaha, or even Hold'em, for any number of private cards."""
    told = (*transcript.known_cards, *transcript.steps)
    size = max((len(each.cards) for each in told if isinstance(each, Reveal)), default=0)
    if size > transcript.game.hole_size:
        transcript.game = game_with(size, low=has_low(transcript.game)) or transcript.game


def settle_blinds(transcript: Transcript) -> None:
    """The stakes as they were posted. A header may give none, stale ones, or the two bets of fixed-limit."""
    told_small, told_big = transcript.small_blind, transcript.big_blind
    small, small_is_whole = _blind_posted(transcript, Forced.SMALL_BLIND)
    big, big_is_whole = _blind_posted(transcript, Forced.BIG_BLIND)
    if transcript.limit is Limit.FIXED and told_big and not (small_is_whole and small == told_small):
        told_small, told_big = ZERO, told_small if big <= told_small else told_big
    elif small_is_whole and told_big < small * Decimal("1.5"):
        told_big = ZERO  # The level has risen since.
    if not big_is_whole:
        antes = (post.amount for post in transcript.posts if post.kind is Forced.ANTE)
        big = told_big or max(big, _first_call(transcript) or 2 * small) or max(antes, default=ZERO)
    if not big:
        raise InconsistentError("it gives no stakes, and nobody posts a blind")
    if not small_is_whole:
        is_in_chips = transcript.origin.tourney or big > 5
        usual = _SMALL_BLINDS.get(big) or (big / 2).quantize(1 if is_in_chips else _CENT, "ROUND_DOWN")
        small = max(small, told_small or usual)
    transcript.small_blind, transcript.big_blind, transcript.big_bet = small, big, 2 * big


def _blind_posted(transcript: Transcript, kind: Forced) -> tuple[Decimal, bool]:
    """Its amount, and whether that is the whole blind: the smallest post that left its player chips."""
    posts, stacks = transcript.posts, {seat.name: seat.stack for seat in transcript.seats}
    whole: list[Decimal] = []
    all_in = [ZERO]
    for post in posts:
        if post.kind is kind:
            posted = sum(each.amount for each in posts if each.name == post.name)
            # A small blind who also owes a big one only makes up the difference.
            amount = sum(
                (each.amount for each in posts if each.name == post.name and each.kind in (kind, Forced.SMALL_BLIND)),
                ZERO,
            )
            (all_in if 0 < stacks.get(post.name, 0) <= posted else whole).append(amount)
    return (min(whole), True) if whole else (max(all_in), False)


def _first_call(transcript: Transcript) -> Decimal:
    """What the first player to come in paid, if that was a call."""
    for step in transcript.steps:
        if isinstance(step, Deal) or (isinstance(step, Bet) and step.amount):
            is_call = isinstance(step, Bet) and step.verb is Verb.CALL
            return step.amount + live_posts(transcript, step.name) if isinstance(step, Bet) and is_call else ZERO
    return ZERO


def set_stack(transcript: Transcript, name: str, stack: Decimal) -> None:
    transcript.seats = [seat._replace(stack=stack) if seat.name == name else seat for seat in transcript.seats]


def seat_newcomers(transcript: Transcript) -> None:
    """Some sites deal in a player who has just sat down, but list them with no chips or not at all."""
    stacks = {seat.name: seat.stack for seat in transcript.seats}
    blinds = [post.name for post in transcript.posts if post.kind.is_live][:2]
    order = list(
        dict.fromkeys(blinds + [bet.name for bet in transcript.bets] + [post.name for post in transcript.posts])
    )
    for name in [name for name in order if not stacks.get(name)]:
        chips = put_in(transcript, name)
        if not chips:  # They only folded, so the hand is the same without them.
            transcript.steps = [step for step in transcript.steps if isinstance(step, Deal) or step.name != name]
            transcript.known_cards = [known for known in transcript.known_cards if known.name != name]
            continue
        if name not in stacks:
            _find_chair(transcript, name, order)
        set_stack(transcript, name, max(chips, _USUAL_STACK_IN_BIG_BLINDS * transcript.big_blind))
        transcript.remarks.append(f"The site gives no stack for {name}, so the one shown is a guess.")


def _find_chair(transcript: Transcript, name: str, order: list[str]) -> None:
    """The first one after the player who acts before them, which may be that of someone who has left."""
    taken = {seat.name: seat.number for seat in transcript.seats if seat.name in order}
    place = order.index(name)
    before = next((taken[other] for other in reversed(order[place:] + order[:place]) if other in taken), 0)
    numbers = ((before + step) % MOST_CHAIRS + 1 for step in range(MOST_CHAIRS))
    number = next((number for number in numbers if number not in taken.values()), 0)
    transcript.seats = [seat for seat in transcript.seats if seat.number != number] + [Seated(number, name, ZERO)]


def with_live_small_blinds(transcript: Transcript, places: list[int]) -> Transcript:
    posts = [
        Post(post.name, Forced.SMALL_BLIND, post.amount) if place in places else post
        for place, post in enumerate(transcript.posts)
    ]
    return replace(transcript, posts=posts)


def with_stacks_as_played(transcript: Transcript, all_in: Collection[str]) -> Transcript:
    """For converters that list another stack than the one with which a player then goes all-in."""
    seats = [
        seat._replace(stack=put_in(transcript, seat.name)) if seat.name in all_in else seat for seat in transcript.seats
    ]
    return replace(transcript, seats=seats)


def with_raises_on_top_of(transcript: Transcript, posts: Mapping[str, Decimal]) -> Transcript:
    """CoinPoker leaves a newcomer's big blind out of what they raise to before the flop."""
    steps = list(transcript.steps)
    for place, step in enumerate(steps):
        if isinstance(step, Deal):
            break
        if isinstance(step, Bet) and step.verb is Verb.RAISE:
            steps[place] = step._replace(amount=step.amount + posts.get(step.name, ZERO))
    return replace(transcript, steps=steps)


def with_calls_repriced(transcript: Transcript) -> Transcript:
    """For converters that give a call as the whole price, whatever the stack, and add the ante to an all-in."""
    left = defaultdict(Decimal, {seat.name: seat.stack for seat in transcript.seats})
    for post in transcript.posts:
        left[post.name] -= post.amount
    ante = max((post.amount for post in transcript.posts if post.kind is Forced.ANTE), default=ZERO)
    bets = defaultdict(Decimal, {name: live_posts(transcript, name) for name in left})
    told_bets = bets.copy()
    steps: list[Step] = []
    for step in transcript.steps:
        if isinstance(step, Deal) and not step.run:
            bets.clear()
            told_bets.clear()
        elif isinstance(step, Bet) and step.amount:
            name, told_price = step.name, max(told_bets.values(), default=ZERO)
            told = step.amount if step.verb is Verb.RAISE else told_bets[name] + step.amount
            to, all_in = told, bets[name] + left[name]
            if step.verb is Verb.CALL and told_price in (told, step.amount):
                told, to = told_price, min(all_in, max(bets.values()))
            elif told == all_in + ante:
                to = all_in
            left[name], bets[name], told_bets[name] = all_in - to, to, told
            steps.append(step._replace(verb=Verb.RAISE, amount=max(to, ZERO)))
            continue
        steps.append(step)
    return replace(transcript, steps=steps)
