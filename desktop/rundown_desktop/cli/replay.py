"""`rundown replay`: print hands from files."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from rundown_desktop.cli.reporting import BAD_INPUT, complain, printable
from rundown_engine.cards import cards_text
from rundown_engine.commentary import Commentator
from rundown_engine.errors import RundownError
from rundown_engine.events import BoardDealt
from rundown_engine.hand import Phase
from rundown_engine.history.formats.phh import read_hands
from rundown_engine.history.formats.text import read_text
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import made_name


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each hand.")
def replay(files: tuple[Path, ...], as_json: bool) -> int:
    """Play through the hands in PHH files and print them. Nothing is stored."""

    status = 0
    for path in files:
        for item in _read(path):
            if isinstance(item, RundownError):
                complain(f"{path}: {item}")
                status = BAD_INPUT
            elif as_json:
                click.echo(json.dumps(as_object(item), default=_json_number))
            else:
                click.echo("\n".join(map(printable, as_lines(item))) + "\n")
    return status


def _read(path: Path) -> Iterable[HandRecord | RundownError]:

    try:
        return read_hands(read_text(path))
    except RundownError as error:
        return [error]


def _json_number(amount: Decimal) -> int | float:
    # A float prints back exactly the digits that it was made from, up to 15 of them.
    return int(amount) if amount == int(amount) else float(amount)


def as_object(record: HandRecord) -> dict[str, Any]:

    hand = record.hand
    players = [{"name": name, "net": net} for name, net in zip(record.names, record.nets, strict=True)]
    if record.recorded_nets and hand.finished:
        players = [player | {"computed_net": net} for player, net in zip(players, record.computed_nets, strict=True)]
    return {
        "id": record.id,
        "game": hand.setup.game.name,
        "limit": hand.setup.limit.value,
        "finished": record.finished,
        "board": cards_text(hand.board),
        "players": players,
        "rake": record.rake,
        "awards": [
            {
                "pot": award.pot,
                "half": award.half.name,
                "player": record.names[award.seat],
                "amount": record.value(award.amount),
                "hand": award.made and made_name(award.half, award.made),
                "cards": award.made and cards_text(award.made.cards),
            }
            for award in sorted(hand.awards, key=lambda award: award.pot)
        ],
        "next": None if record.finished else _next(record),
    }


def _next(record: HandRecord) -> dict[str, Any]:

    hand, turn = record.hand, record.hand.turn
    seats = (turn.seat,) if turn else hand.to_arrange if hand.phase is Phase.ARRANGING else hand.to_show
    return {
        "player": record.names[seats[0]] if seats else None,
        "call": record.value(turn.call) if turn else 0,
        "min_to": record.value(turn.min_to) if turn and turn.min_to else None,
        "max_to": record.value(turn.max_to) if turn and turn.max_to else None,
        "waiting_for": hand.phase.value,
    }


def as_lines(record: HandRecord) -> Iterator[str]:

    def amount(chips: int) -> str:
        return f"{record.value(chips):,}"

    hand, setup = record.hand, record.hand.setup
    width = max(map(len, record.names))
    yield f"Hand {record.id}: {setup.title}, {amount(setup.small_blind)}-{amount(setup.big_blind)}"
    for name, position, stack in zip(record.names, setup.positions, setup.stacks, strict=True):
        yield f"  {position:5} {name:{width}}  {amount(stack)}"
    yield "Pre-flop"
    commentator = Commentator(setup.game, record.names, amount)
    for event in hand.log:
        if sentence := commentator.say(event, len(hand.middle.pots)):
            yield sentence if isinstance(event, BoardDealt) else f"  {sentence}"
    if not record.finished:
        turn = hand.turn
        yield f"Unfinished: {turn.allowed(amount, record.names[turn.seat]) if turn else f'waiting for {hand.phase}'}"
        return
    yield "Result, as the file records it" if record.recorded_nets else "Result"
    for name, net, computed in zip(record.names, record.nets, record.computed_nets, strict=True):
        difference = f"  (by the rules {computed:+,})" if hand.finished and net != computed else ""
        yield f"  {name:{width}}  {net:+,}{difference}" if net or difference else f"  {name:{width}}  0"
