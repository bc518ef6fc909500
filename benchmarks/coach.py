"""Whether the coach is right: the figures behind docs/coach.md.

python benchmarks/coach.py [PART...] [--hands FILE_OR_FOLDER...] [--seed S] [--scale X]

With no part it gives that page's table (cases, suits, sitting) in about half an hour on two cores, and then, for
`--hands`, 200 criticisms to read. The other parts (equity, levels, rivers, planted) take hours.
"""

import argparse
import random
import re
import statistics
import time
import tomllib
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.coach.advice import advise
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.moments import moments
from rundown_bots.coach.review import judge, moments_of, prizes_of, review
from rundown_bots.coach.scoring import accuracy_of
from rundown_bots.coach.verdicts import Grade
from rundown_bots.odds.equity import pot_shares
from rundown_bots.play.effort import Effort
from rundown_bots.play.levels import LEVELS
from rundown_bots.play.resolving import Resolver
from rundown_bots.solver.buckets import Detail
from rundown_bots.strategy.history import history_at
from rundown_engine.cards import UNKNOWN, cards_text
from rundown_engine.cores import usable_cores
from rundown_engine.events import Acted, BoardDealt, Street, Verb
from rundown_engine.history.formats.files import Reader
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.history.record import HandRecord
from rundown_engine.processes import worker_pool

# What the coach is held against: other and larger samples than its deepest look has, solved for longer.
RIVER_REFERENCE = Effort(12_000, 1280, 200, Detail(12, 48), 2_000_000, Street.FLOP, Street.FLOP)
EARLY_REFERENCE = RIVER_REFERENCE._replace(holdings=960, rounds=160)
PLANTED_LOSS = 0.15
"""An error is planted where the reference says that it costs this much of the pot after a call."""


def hands_of(terms, count):
    hands = []

    def keep(hand, played):
        seats = tuple(range(len(played.bots)))
        hands.append(
            (HandRecord("1", hand, tuple(map(str, seats)), seats, len(seats), habits=played.habits), played.bots)
        )

    return play_match(terms, count, on_hand=keep), hands


def case_grade(record):
    return judge(moments_of(record, record.hero)[-1], prizes=prizes_of(record)).grade


def cases(pool, options):
    for path in sorted((Path(__file__).parents[1] / "tests" / "cases").glob("coach*.phhs")):
        expected = [case["_expect_grade"] for case in tomllib.loads(path.read_text(encoding="utf-8")).values()]
        grades = pool.map(case_grade, [outcome.record for _, outcome in Reader([path])])
        missed = [
            place for place, (grade, right) in enumerate(zip(grades, expected, strict=True), 1) if grade not in right
        ]
        print(f"{path.name}: {len(expected) - len(missed)} of {len(expected)}; missed {missed}")


def six_seats(seed, count):
    """The hands of a casual player at a mixed table."""
    _, hands = hands_of(Terms(("casual", "casual", "strong", "calling-station", "strong", "nit"), seed=seed), 6 * count)
    return [replace(record, hero=bots.index(0)) for record, bots in hands[::6]]  # Each deal is played six times.


def is_changed_by_suits(record):
    def renamed(cards):
        return re.sub(r"(?<=[2-9TJQKA])[shdc]", lambda suit: "hdcs"["shdc".index(suit[0])], cards[0])

    text = write_hand(record)
    one, other = (
        [
            (each.grade, each.advice.options)
            for each in review(read_hand(phh), record.hero, 0, Depth.FIRST_LOOK).decisions
        ]
        for phh in (text, re.sub(r"\b([2-9TJQKA][shdc])+\b", renamed, text))
    )
    return one != other


def suits(pool, options):
    changed = list(pool.map(is_changed_by_suits, six_seats(options.seed, round(30 * options.scale))))
    print(f"Renaming the suits changes the first look at {sum(changed)} of {len(changed)} hands")


def decisions_in(record, seed=0, depth=Depth.FINAL):
    return review(record, seed=seed, depth=depth).decisions


def sitting(pool, options):
    """It is timed in this process, on the coach's own two threads, as the app does it."""
    records, looks, seconds = six_seats(options.seed, round(100 * options.scale)), [], []
    review(records[0], depth=Depth.FIRST_LOOK)
    for record in records:
        began = time.process_time()
        looks += decisions_in(record, depth=Depth.FIRST_LOOK)
        seconds.append(time.process_time() - began)
    began, processor = time.perf_counter(), time.process_time()
    finals = [each for record in records for each in decisions_in(record)]
    print(
        f"{len(records)} hands with {sum(bool(each.advice.street) for each in finals)} decisions after the flop:"
        f" solved in {time.perf_counter() - began:.0f} s ({time.process_time() - processor:.0f} s of processor time)."
        f" A first look takes {max(seconds):.2f} s at most"
    )
    print(f"Accuracy is {accuracy_of(looks).percent}% at first look, and {accuracy_of(finals).percent}% when solved")
    print(f"{sum(map(has_an_impossible_value, looks + finals))} checks or calls are worth less than minus their price")
    from_tables = [pair for pair in zip(looks, finals, strict=True) if pair[0].advice.source != pair[1].advice.source]
    compare("The solve", "of the tables'", from_tables)
    found = [look.grade.is_fault for look, final in from_tables if final.grade.is_fault]
    print(f"The tables had found {sum(found)} of its {len(found)} criticisms")
    again = [each for found in pool.map(decisions_in, records, [1] * len(records)) for each in found]
    pairs = [pair for pair in zip(finals, again, strict=True) if pair[0].advice.source == "solve"]
    compare("Another seed", "solved", pairs + [pair[::-1] for pair in pairs])


def has_an_impossible_value(decision):
    advice = decision.advice
    least = -advice.price * advice.pot_bb / (1 - advice.price) - 1e-3
    passive = [each for each in advice.options if each.action in ("check", "call")]
    return not advice.is_first_in and any(each.ev_bb < least for each in passive)


def compare(second, kind, pairs):
    """Each pair is two reviews of one decision."""
    kept = [other.grade.is_fault for one, other in pairs if one.grade.is_fault]
    within = [
        abs(option.ev_bb - again.ev_bb) <= option.error_bb + 1e-3
        for one, other in pairs
        for option in one.advice.options
        for again in other.advice.options
        if (option.action, option.to) == (again.action, again.to) and option.action != "fold"
    ]
    print(
        f"{second} withdraws {kept.count(False)} of {len(kept)} {kind} criticisms,"
        f" and leaves {sum(within):,} of {len(within):,} {kind} values within their stated error"
    )


def stated_and_won(record):
    hand, pairs = record.hand, []
    for seat in range(len(hand.holes)):
        for view in (moment.view for moment in moments(hand, seat) if len(moment.view.board) == 5):
            live = [other for other, is_live in enumerate(view.live) if is_live]
            won = pot_shares(hand.setup.game, [hand.holes[other] for other in live], view.board)[live.index(seat)]
            pairs.append((advise(view, habits=record.habits).equity, won))
    return pairs


def equity(pool, options):
    _, hands = hands_of(Terms(("master",) * 2 + ("expert",) * 4, seed=options.seed), round(4800 * options.scale))
    bins = defaultdict(list)
    for pairs in pool.map(stated_and_won, [each for each, _ in hands if len(each.hand.board) == 5], chunksize=20):
        for stated, won in pairs:
            bins[min(9, int(stated * 10))].append((stated, won))
    print(f"{sum(map(len, bins.values())):,} river decisions")
    for number, pairs in sorted(bins.items()):
        stated, won = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"from {number / 10:3.0%}: {len(pairs):5,}  stated {stated:.1%}  won {won:.1%}  {won - stated:+.1%}")


def reviews(record):
    found = []
    for seat in record.chairs:
        began = time.process_time()
        review(record, seat, depth=Depth.FIRST_LOOK)
        found.append((time.process_time() - began, review(record, seat)))
    return found


def levels(pool, options):
    _, hands = hands_of(Terms(tuple(LEVELS), seed=options.seed), round(1000 * options.scale))
    by_level, seconds = defaultdict(list), []
    for (_, bots), found in zip(hands, pool.map(reviews, [hand for hand, _ in hands], chunksize=10), strict=True):
        for bot, (taken, reviewed) in zip(bots, found, strict=True):
            by_level[bot].append(reviewed)
            seconds.append(taken)
    for place, name in enumerate(LEVELS):
        losses = [100 * each.loss_bb for each in by_level[place]]
        grades = [decision.grade for each in by_level[place] for decision in each.decisions]
        mistakes = statistics.fmean(grade.severity >= Grade.MISTAKE.severity for grade in grades)
        error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
        print(
            f"{name:9} loses {statistics.fmean(losses):.0f} ± {error:.0f}"
            f" bb/100; of {len(grades):,} decisions {statistics.fmean(grade.is_fault for grade in grades):.1%} are"
            f" faults and {mistakes:.1%} mistakes or worse"
        )
    print(f"A first look takes {statistics.fmean(seconds):.2f} s on average, and {max(seconds):.2f} s at most")


def solvable(seed, count, is_wanted):
    """Decisions after the flop."""
    _, hands = hands_of(Terms(("strong",) * 3, seed=seed), 6 * count)
    found = [
        moment
        for record, _ in hands
        for seat in record.chairs
        for moment in moments(record.hand, seat)
        if is_wanted(moment.view) and resolver_of(moment.view).can_solve(*history_at(moment.view))
    ]
    return random.Random(seed).sample(found, min(count, len(found)))


def is_river(view):
    return view.street is Street.RIVER


def resolver_of(view):
    return Resolver(view.seat, (view.hole,), RIVER_REFERENCE if is_river(view) else EARLY_REFERENCE, (99,))


def reference(view):
    history, point = history_at(view)
    return {each.answer: each.chips for each in resolver_of(view).solve(history, point).options(history.moves)}


def top_play_loss(moment):
    view = moment.view
    best, values = advise(view).best, reference(view)
    answer = best.to or ("fold" if best.action == "fold" else "call")
    return (max(values.values()) - values[answer]) / view.pot


def rivers(pool, options):
    losses = list(pool.map(top_play_loss, solvable(options.seed, round(400 * options.scale), is_river), chunksize=5))
    error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    print(f"On {len(losses)} rivers its top play loses {statistics.fmean(losses):.2%} ± {error:.2%} of the pot")


def planted_grades(moment):
    view, values, grades = moment.view, reference(moment.view), []
    for answer, value in values.items():
        if max(values.values()) - value >= PLANTED_LOSS * (view.pot + view.to_call):
            verb = Verb.RAISE if isinstance(answer, int) else Verb(answer)
            event = replace(moment.event, verb=verb, to=answer if verb is Verb.RAISE else 0)
            grades.append(judge(moment._replace(event=event)).grade)
    return grades


def planted(pool, options):
    """Before the river, a player who faces no bet can seldom lose that much."""
    spots = solvable(options.seed, round(100 * options.scale), lambda view: view.to_call)
    spots += solvable(options.seed, round(80 * options.scale), lambda view: is_river(view) and not view.to_call)
    grades = [grade for found in pool.map(planted_grades, spots) for grade in found]
    print(f"Of {len(grades)} planted errors, {np.mean([grade.is_fault for grade in grades]):.1%} are caught")


def described(hand, seat, decision):
    """Amounts are in big blinds."""
    setup, advice = hand.setup, decision.advice
    steps = [
        f"[{cards_text(event.cards)}]"
        if isinstance(event, BoardDealt)
        else f"{setup.positions[event.seat]} {event.verb}" + f" {event.added / setup.big_blind:.3g}" * bool(event.added)
        for event in hand.log[: decision.place + 1]
        if isinstance(event, BoardDealt | Acted)
    ]
    values = [
        f"{each.action}{f' {each.to / setup.big_blind:.3g}' if each.to else ''} {each.ev_bb:.2f}"
        f" ± {each.error_bb:.2f} ({each.frequency:.0%})"
        for each in advice.options
    ]
    return (
        f"{setup.title}, {len(setup.stacks)} seats. {advice.position} has {cards_text(hand.holes[seat])}"
        f" and {setup.stacks[seat] / setup.big_blind:.0f} bb: {', '.join(steps)}\n"
        f"  Pot {advice.pot_bb:.3g}, stack to pot {advice.stack_to_pot:.1f}, from {advice.source}:"
        f" {'; '.join(values)}\n  {decision.grade}. {advice.why}"
    )


def criticisms_in(record):
    """Of the hero, or of every player whose cards are known where there is none. A solved one is judged again."""
    hand, found = record.hand, []
    known = [seat for seat, hole in enumerate(hand.holes) if hole and UNKNOWN not in hole]
    for seat in known if record.hero is None else [record.hero]:
        for decision in (each for each in review(record, seat).decisions if each.fault):
            moment = next(each for each in moments_of(record, seat) if each.place == decision.place)
            again = decision.advice.source == "solve" and judge(moment, 1, record.habits, prizes=prizes_of(record))
            found.append((described(hand, seat, decision), decision, again))
    return found


def criticisms(pool, options):
    """To be read as a poker coach would."""
    records = [found.record for _, found in Reader(options.hands) if hasattr(found, "record")]
    random.Random(options.seed).shuffle(records)
    records.sort(key=lambda record: record.hand.setup.game.name == "holdem")  # Public hands are mostly Hold'em.
    jobs, pairs = [pool.submit(criticisms_in, record) for record in records], []
    found = islice((each for job in jobs for each in job.result()), round(200 * options.scale))
    for number, (text, decision, again) in enumerate(found, 1):
        print(f"{number}. {text}" + (f" (Another seed: {again.grade})" if again else ""), flush=True)
        pairs += [(decision, again)] * bool(again)
    for job in jobs:
        job.cancel()
    compare("Another seed", "solved", pairs)


if __name__ == "__main__":
    usual = cases, suits, sitting, criticisms
    parts = {part.__name__: part for part in (*usual, equity, levels, rivers, planted)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--hands", nargs="+", type=Path, default=[], help="real players' hands, for the criticisms")
    parser.add_argument("--seed", type=int, default=2031, help="tuning uses seeds below 100")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of hands or criticisms")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    with worker_pool(usable_cores()) as workers:
        for part in [parts[name] for name in options.parts] or usual:
            part(workers, options)
