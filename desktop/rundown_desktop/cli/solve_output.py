"""A solution as `rundown solve` prints it."""

from typing import Any

from rundown_bots.solver.solution import Solution
from rundown_bots.solver.spot import ORDINALS
from rundown_desktop.cli.terminal import columns
from rundown_engine.cards import DECK, cards_text


def _holding_texts(solution: Solution) -> list[list[str]]:
    texts = [[cards_text(DECK[card] for card in hole) for hole in each.holes.tolist()] for each in solution.spot.ranges]
    return [[f"{text[:4]}/{text[4:]}" for text in each] for each in texts] if solution.spot.game.is_arranged else texts


def fields(solution: Solution, full: bool) -> dict[str, Any]:
    nodes = []
    for decision in map(solution.decision, solution.lines()):
        node = {"line": decision.line, "player": decision.player, "actions": decision.actions}
        nodes.append(
            node
            | {"frequencies": decision.frequencies.tolist()}
            | ({"strategy": decision.strategy.tolist()} if full else {})
        )
    found = {
        "exploitability": solution.exploitability,
        "within": solution.within,
        "left_out": solution.left_out,
        "rounds": solution.rounds,
        "values": solution.values,
        "nodes": nodes,
    }
    if full:
        found["holdings"] = [
            [{"cards": cards, "weight": weight} for cards, weight in zip(texts, each.weights.tolist(), strict=True)]
            for texts, each in zip(_holding_texts(solution), solution.spot.ranges, strict=True)
        ]
    return found


def report(solution: Solution, full: bool) -> str:
    rows, details = [["After", "Player", "Plays"]], []
    texts = _holding_texts(solution)
    for decision in map(solution.decision, solution.lines()):
        line, verb = " ".join(map(str, decision.line)) or "-", "raise to" if "call" in decision.actions else "bet"
        names = [action if isinstance(action, str) else f"{verb} {action:,}" for action in decision.actions]
        plays = ", ".join(f"{name} {share:.0%}" for name, share in zip(names, decision.frequencies, strict=True))
        rows.append([line, ORDINALS[decision.player].capitalize(), plays])
        if full:
            by_holding = zip(texts[decision.player], decision.strategy.T.tolist(), strict=True)
            table = [[text, *(f"{share:.0%}" for share in shares)] for text, shares in by_holding]
            details.append(columns([[f"{ORDINALS[decision.player].capitalize()} after {line}", *names], *table]))
    first, *others = solution.values
    *middle, last = (f"the {name} {value:,.2f}" for name, value in zip(ORDINALS[1:], others, strict=False))
    what = "In prizes, as chips of average worth" if solution.spot.prizes else "Of the pot"
    values = f"{what}, the first player gets {', '.join([f'{first:,.2f}', *middle])} and {last}."
    return "\n\n".join([*details, columns(rows, 3), values]) if rows[1:] else values
