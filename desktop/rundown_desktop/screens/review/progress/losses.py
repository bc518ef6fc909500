"""What mistakes cost for each 100 hands, over time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rundown_bots.coach.leaks.catalogue import LEAKS
from rundown_engine.events import Street
from rundown_engine.library.reviews import Loss
from rundown_engine.library.situations import POSITIONS

MOST_PERIODS = 8
FEWEST_HANDS_A_PERIOD = 25


class Grouping(NamedTuple):
    names: Sequence[str]
    name_of: Callable[[Loss], object]


_OTHER = "Other mistakes"
GROUPINGS = {
    "leak": Grouping(
        [*(leak.title for leak in LEAKS.values()), _OTHER],
        lambda loss: LEAKS[loss.leak].title if loss.leak else _OTHER,
    ),
    "street": Grouping([street.label for street in Street], lambda loss: Street(loss.street or 0).label),
    "position": Grouping(POSITIONS, lambda loss: loss.position),
}


class Trend(NamedTuple):
    """In big blinds for each 100 of all hands, so that the groups add up to the whole."""

    name: str
    mistakes: int
    overall: float
    by_period: tuple[float, ...]


class Losses(NamedTuple):
    hands: int
    starts: tuple[int | None, ...]
    """When each period's first hand was played. The periods have equal numbers of hands."""
    whole: Trend
    by_grouping: dict[str, list[Trend]]


def over_time(rows: Sequence[Loss]) -> Losses:
    times = {row.hand_id: row.played_at for row in rows}
    count = max(1, min(MOST_PERIODS, len(times) // FEWEST_HANDS_A_PERIOD))
    period_of = {hand_id: place * count // len(times) for place, hand_id in enumerate(times)}
    sizes = Counter(period_of.values())
    starts = {period_of[hand_id]: time for hand_id, time in reversed(times.items())}
    mistakes = [row for row in rows if row.loss is not None]

    def trend(name: str, of: Sequence[Loss]) -> Trend:
        lost = defaultdict[int, float](float)
        for row in of:
            lost[period_of[row.hand_id]] += row.loss or 0
        rates = tuple(100 * lost[period] / size for period, size in sizes.items())
        return Trend(name, len(of), 100 * sum(lost.values()) / max(1, len(times)), rates)

    by_grouping = {}
    for key, (names, name_of) in GROUPINGS.items():
        groups = defaultdict(list)
        for row in mistakes:
            groups[name_of(row)].append(row)
        by_grouping[key] = [trend(name, groups[name]) for name in names if name in groups]
    by_grouping["leak"].sort(key=lambda each: (each.name == _OTHER, -each.overall))
    return Losses(len(times), tuple(starts[period] for period in sizes), trend("All mistakes", mistakes), by_grouping)
