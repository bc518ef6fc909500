"""A site's hand in PHH. It need not follow our rules, so extra fields hold what the standard ones cannot."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any

import msgspec

from rundown_engine.cards import cards_text, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import (
    STREET_BY_BOARD_SIZE,
    Acted,
    Award,
    BoardDealt,
    CashedOut,
    Dropped,
    Forced,
    HoleDealt,
    Mucked,
    PaidBesidePot,
    Posted,
    Shown,
    Street,
    Verb,
)
from rundown_engine.history.formats.phh.fields import Fields
from rundown_engine.history.formats.phh.numbers import check_length, number
from rundown_engine.history.formats.phh.playback import action_lines, amount_in
from rundown_engine.history.formats.phh.provenance import read_origin, read_time
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded.replay import replay
from rundown_engine.history.recorded.transcript import (
    ZERO,
    Bet,
    CashOut,
    Deal,
    Post,
    Reveal,
    Seated,
    SidePayment,
    Transcript,
    Win,
)

_Run = Annotated[int, msgspec.Meta(ge=1, le=9)]


class _RecordedFields(msgspec.Struct, omit_defaults=True, rename=lambda name: f"_{name}"):
    """Players are given by name, and boards are counted from 1."""

    stakes: tuple[Decimal, Decimal]
    posts: list[tuple[str, Forced, Decimal]]
    wins: list[tuple[str, Decimal, _Run]]
    calls: list[Decimal] = []
    timed_out: list[int] = []
    extra_boards: list[tuple[_Run, Street, str]] = []
    cash_outs: list[tuple[str, Decimal, Decimal]] = []
    side_payments: list[tuple[str, Decimal, str]] = []
    rake: Decimal = ZERO
    fees: list[tuple[str, Decimal]] = []
    dropped: Decimal = ZERO
    cap: Decimal = ZERO
    onlookers: list[tuple[int, str, Decimal]] = []
    remarks: list[str] = []


def is_recorded(fields: Fields) -> bool:
    return fields.get("_as_recorded", bool, False)


def recorded_lines(record: HandRecord) -> list[str]:
    lines = []
    for event in record.hand.log:
        match event:
            case HoleDealt(seat, cards):
                lines.append(f"d dh p{seat + 1} {cards_text(cards)}")
            case BoardDealt(_, cards, run) if run < record.hand.setup.boards:
                lines.append(f"d db {cards_text(cards)}")
            case Acted(seat, verb, _, to):
                word = {Verb.FOLD: "f", Verb.CHECK: "cc", Verb.CALL: "cc"}.get(verb, f"cbr {record.value(to):f}")
                lines.append(f"p{seat + 1} {word}")
            case Shown(seat, cards):
                lines.append(f"p{seat + 1} sm {cards_text(cards)}")
            case Mucked(seat):
                lines.append(f"p{seat + 1} sm")
    return lines


def recorded_fields(record: HandRecord) -> dict[str, Any]:
    if not record.as_recorded:
        return {}
    value, names = record.value, record.names
    extras = _RecordedFields(
        (value(record.small_blind), value(record.hand.setup.min_bet)),
        [],
        [],
        rake=record.rake or ZERO,
        fees=list(record.fees.items()),
        cap=value(record.as_recorded.cap) or ZERO,
        onlookers=[(chair + 1, name, value(stack)) for chair, name, stack in record.onlookers],
        remarks=list(record.as_recorded.remarks),
    )
    for event in record.hand.log:
        match event:
            case Posted(seat, kind, amount):
                extras.posts.append((names[seat], kind, value(amount)))
            case Acted(_, Verb.CHECK | Verb.CALL, added):
                extras.calls.append(value(added))
            case BoardDealt(street, cards, run) if run >= record.hand.setup.boards:
                extras.extra_boards.append((run + 1, street, cards_text(cards)))
            case Award(seat=seat, amount=amount, run=run):
                extras.wins.append((names[seat], value(amount), run + 1))
            case CashedOut(seat, amount, instead_of):
                extras.cash_outs.append((names[seat], value(amount), value(instead_of)))
            case PaidBesidePot(seat, amount, reason):
                extras.side_payments.append((names[seat], value(amount), reason))
            case Dropped(amount):
                extras.dropped = value(amount)
    bets = (event for event in record.hand.log if isinstance(event, Acted))
    extras.timed_out = [place for place, event in enumerate(bets, 1) if event.timed_out]
    fields: dict[str, Any] = msgspec.to_builtins(extras, builtin_types=[Decimal])
    return {"_as_recorded": True} | fields


def read_recorded(
    fields: Fields, hand_id: str, names: Sequence[str], chairs: Sequence[int], chair_count: int
) -> HandRecord:
    try:
        extras = msgspec.convert(fields.table, _RecordedFields)
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"its account from the site is not as Rundown writes it: {error}") from error
    for name, value in msgspec.structs.asdict(extras).items():
        check_length(value, f"_{name}")  # An amount may have come as text.
    played_at, hero = read_time(fields), fields.get("_hero", int, 0)
    stacks = [number(stack, "starting_stacks") for stack in fields.require("starting_stacks", list)]
    seats = [Seated(chair + 1, name, stack) for chair, name, stack in zip(chairs, names, stacks, strict=True)]
    transcript = Transcript(
        hand_id,
        fields.game,
        fields.limit,
        read_origin(fields, played_at, action_lines(fields)),
        *extras.stakes,
        big_bet=number(fields.table.get("big_bet", 0), "big_bet"),
        cap=extras.cap,
        played_at=played_at,
        chair_count=chair_count,
        button=chairs[-1] + 1 if chairs else None,
        hero=names[hero - 1] if 0 < hero <= len(names) else None,
        seats=seats + [Seated(*onlooker) for onlooker in extras.onlookers],
        posts=[Post(*post) for post in extras.posts],
        dropped=extras.dropped,
        wins=[Win(name, amount, run - 1) for name, amount, run in extras.wins],
        cash_outs=[CashOut(*cash_out) for cash_out in extras.cash_outs],
        side_payments=[SidePayment(*payment) for payment in extras.side_payments],
        rake=extras.rake,
        fees=dict(extras.fees),
        remarks=extras.remarks,
    )
    _read_steps(fields, extras, names, transcript)
    return replay([transcript])


def _read_steps(fields: Fields, extras: _RecordedFields, names: Sequence[str], transcript: Transcript) -> None:
    steps, calls, bets = transcript.steps, iter(extras.calls), 0
    board_sizes = [0] * fields.one_or_two("_boards")
    for line in filter(None, action_lines(fields)):
        if line.verb == "db":
            cards, board = parse_cards(line.argument), board_sizes.index(min(board_sizes))
            board_sizes[board] += len(cards)
            steps.append(Deal(STREET_BY_BOARD_SIZE.get(board_sizes[board]) or Street.FLOP, cards, board))
        elif line.verb in ("dh", "sm", "sp"):
            reveal = Reveal(names[line.seat], parse_cards(line.argument))
            (steps.append if line.verb == "sm" else transcript.known_cards.append)(reveal)
        else:
            bets += 1
            verb = {"f": Verb.FOLD, "cc": Verb.CALL}.get(line.verb, Verb.RAISE)
            amount = amount_in(line) if verb is Verb.RAISE else next(calls, ZERO) if verb is Verb.CALL else ZERO
            steps.append(Bet(names[line.seat], verb, amount, bets in extras.timed_out))
    steps += [Deal(street or Street.FLOP, parse_cards(cards), run - 1) for run, street, cards in extras.extra_boards]
