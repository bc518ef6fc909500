"""One decision over many boards: all flops, or every turn or river card. Each board is a solve of its own."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import msgspec
import numpy as np

from rundown_bots.study.board_sets import CARD_KINDS, FLOP_KINDS, weighted_flops
from rundown_bots.study.plan import StreetPlan
from rundown_bots.study.plays import SizedAction
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_engine.cards import DECK, Cards, cards_text
from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street
from rundown_engine.progress import current_progress

MOST_KEPT = 30


@dataclass(frozen=True)
class BoardFigures:
    """Of the player who is to act."""

    frequencies: tuple[float, ...] = ()
    """Empty where the board leaves a range no hands."""
    equity: float = 0
    value: float = 0
    """In big blinds."""
    chance: float = 0
    """How often the street gets to the decision on this board."""


@dataclass(frozen=True)
class Report:
    player: str = ""
    actions: tuple[SizedAction, ...] = ()
    boards: dict[str, BoardFigures] = field(default_factory=dict)


@dataclass(frozen=True)
class Reports:
    by_key: dict[str, Report] = field(default_factory=dict)
    """The newest first."""

    def with_report(self, key: str, report: Report) -> "Reports":
        others = [each for each in self.by_key.items() if each[0] != key]
        return Reports(dict([(key, report), *others][:MOST_KEPT]))


REPORTS = DocumentKind("study reports", 1, Reports)


class KindFigures(NamedTuple):
    name: str
    share: float
    figures: BoardFigures


@dataclass(frozen=True, eq=False)
class ReportedLine:
    """A decision, apart from the cards of its street."""

    walk: Walk
    """At the decision if that is on the spot's own street, and else at the end of the street before it."""
    planned: StreetPlan
    is_dealt: bool
    """Whether the street follows another of the walk."""
    saved: Mapping[str, str]

    @classmethod
    def at(cls, walk: Walk, saved: Mapping[str, str]) -> "ReportedLine":
        """The decision on show, or at the end of a street the first of the next."""
        street = walk.street
        if len(street.spot.boards) > 1:
            raise InvalidInputError("a report takes one board")
        if street.has_next_street(walk.line):
            return cls(walk, StreetPlan(), True, saved)
        if not street.actions(walk.line):
            raise InvalidInputError("go to a decision to see it over all boards")
        before = walk.at(walk.depth, 0).back() if walk.depth else walk
        return cls(before, replace(walk.plan.streets[-1], card=""), walk.depth > 0, saved)

    @property
    def street(self) -> Street:
        return Street(self.walk.street.spot.start.street + self.is_dealt)

    @property
    def known_cards(self) -> Cards:
        return () if self.street is Street.FLOP else self.walk.street.spot.boards[0][: self.street + 1]

    @property
    def kinds(self) -> Mapping[str, Callable[[Cards], str]]:
        return FLOP_KINDS if self.street is Street.FLOP else CARD_KINDS

    @property
    def key(self) -> str:
        """The same from whichever board the report is asked for."""
        plan = self.walk.plan if self.is_dealt else replace(self.walk.plan, board="", added_hands=())
        texts = [*plan.ranges, *(lock.hands for each in (*plan.streets, self.planned) for lock in each.locks)]
        named = dict(self.saved) if "#" in "".join(texts) else {}
        parts = plan, self.planned, cards_text(self.known_cards), named
        return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()

    def boards(self, flops: int) -> dict[Cards, float]:
        """With their weights, in the order in which they are solved."""
        if not (known := self.known_cards):
            return weighted_flops(flops)
        cards = [card for card in DECK if card not in known]
        return {(*known, cards[place]): 1 / len(cards) for place in np.random.default_rng(0).permutation(len(cards))}

    def solved_on(self, board: Cards, request: SolveRequest) -> Walk:
        if self.is_dealt:
            return self.walk.onto(replace(self.planned, card=str(board[-1])), request, self.saved)
        plan = replace(self.walk.plan, board=cards_text(board), added_hands=())
        return Walk.of(plan, request, self.saved)

    def filled(self, report: Report, boards: Sequence[Cards]) -> Iterator[Report]:
        """The report after each further board. Once cancelled it ends, and drops the solve that was cut short."""
        for board in (board for board in boards if cards_text(board) not in report.boards):
            try:
                walk = self.solved_on(board, SolveRequest(0))
            except InvalidInputError:
                figures = BoardFigures()
            else:
                street, plays = walk.street, walk.street.plays(walk.line)
                mix = plays.mix()
                figures = BoardFigures(mix.frequencies, mix.equity or 0, mix.value, street.chance_of(walk.line))
                report = replace(report, player=street.names[street.player_at(walk.line) or 0], actions=plays.actions)
            if current_progress().is_cancelled:
                return
            report = replace(report, boards={**report.boards, cards_text(board): figures})
            yield report


def by_kind(report: Report, boards: Mapping[Cards, float], kind_of: Callable[[Cards], str]) -> list[KindFigures]:
    """The means of the boards that are done. A board counts by its weight and how often the line comes up on it."""
    groups: dict[str, list[tuple[BoardFigures, float]]] = defaultdict(list)
    for board in sorted(boards, reverse=True):
        if (figures := report.boards.get(cards_text(board))) and figures.frequencies:
            groups[kind_of(board)].append((figures, boards[board] * figures.chance + 1e-30))
    whole, found = sum(weight for group in groups.values() for _, weight in group), []
    for name, group in groups.items():
        weights = [weight for _, weight in group]
        rows = [(*figures.frequencies, figures.equity, figures.value, figures.chance) for figures, _ in group]
        *frequencies, equity, value, chance = np.average(rows, axis=0, weights=weights).tolist()
        found.append(KindFigures(name, sum(weights) / whole, BoardFigures(tuple(frequencies), equity, value, chance)))
    return found
