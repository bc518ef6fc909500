"""Who was dealt into a recorded hand, in what order, and with which cards."""

from collections.abc import Sequence

from rundown_engine.cards import UNKNOWN, Card, Cards
from rundown_engine.events import Forced
from rundown_engine.history.recorded.transcript import Deal, InconsistentError, Reveal, Seated, Transcript

MOST_CHAIRS = 10


def dealt_in(transcript: Transcript) -> list[Seated]:
    """From the small blind round to the button. A player who never posts, acts or holds cards was not in the hand."""
    seats = sorted(transcript.seats)
    names = {seat.name for seat in seats}
    if not len(seats) == len(names) == len({seat.number for seat in seats}) <= MOST_CHAIRS:
        raise InconsistentError(f"a seat or a name is listed twice, or there are more than {MOST_CHAIRS} seats")
    acting = [entry.name for entry in (*transcript.posts, *transcript.steps) if not isinstance(entry, Deal)]
    for entries in (transcript.known_cards, transcript.wins, transcript.returned, transcript.cash_outs):
        acting += [entry.name for entry in entries]
    acting += [payment.name for payment in transcript.side_payments]
    if strangers := [name for name in acting if name not in names]:
        raise InconsistentError(f"{strangers[0]} plays but has no seat")
    players = [seat for seat in seats if seat.name in acting]
    if len(players) < 2:
        raise InconsistentError("fewer than two players take part")
    first = _first(transcript, players)
    return players[first:] + players[:first]


def _first(transcript: Transcript, players: Sequence[Seated]) -> int:
    names, numbers = [seat.name for seat in players], [seat.number for seat in players]
    blinds = {post.kind: names.index(post.name) for post in reversed(transcript.posts)}
    small, big = blinds.get(Forced.SMALL_BLIND), blinds.get(Forced.BIG_BLIND)
    if len(players) == 2 and transcript.button not in numbers:
        return 1 - small if small is not None else big or 0
    if len(players) > 2 and (small is not None or big is not None):
        return small if small is not None else big or 0
    return next((place for place, number in enumerate(numbers) if number > (transcript.button or MOST_CHAIRS)), 0)


def chairs_by_name(transcript: Transcript) -> tuple[dict[str, int], int]:
    """Each player's chair, and how many there are. Some sites number six seats 1, 3, 5, 6, 8, 10."""
    seats = sorted(transcript.seats)
    count = transcript.chair_count if len(seats) <= transcript.chair_count <= MOST_CHAIRS else 0
    if seats[0].number >= 1 and seats[-1].number <= (count or MOST_CHAIRS):
        return {seat.name: seat.number - 1 for seat in seats}, count or seats[-1].number
    return {seat.name: place for place, seat in enumerate(seats)}, count or len(seats)


def private_cards(transcript: Transcript, names: Sequence[str]) -> tuple[Cards, ...]:
    size = transcript.game.hole_size
    known: dict[str, dict[Card, None]] = {name: {} for name in names}
    for entry in (*transcript.known_cards, *transcript.steps):
        if isinstance(entry, Reveal):
            cards = [card for card in entry.cards if card != UNKNOWN]
            known[entry.name] |= dict.fromkeys(cards)
            if len(set(cards)) < len(cards) or len(known[entry.name]) > size:
                raise InconsistentError(f"{entry.name} has a card twice, or more than {size} private cards")
    return tuple((*cards, *[UNKNOWN] * (size - len(cards))) for cards in known.values())
