"""A spot's figures, turned into what the coach says: a verdict, one sentence, one picture, and then the details."""

from dataclasses import replace

from rundown_bots.coach import wording
from rundown_bots.coach.explaining.after_the_flop import AfterTheFlop
from rundown_bots.coach.explaining.before_the_flop import BeforeTheFlop
from rundown_bots.coach.explaining.contrast import contrast_in, played_in
from rundown_bots.coach.explaining.remarks import remark
from rundown_bots.coach.explanation import CardGroup, Cause, Picture, Reason, Tone
from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, GradedOption, Source
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.play.range_odds import own_cards
from rundown_bots.solver.tree import MOST_PLAYERS
from rundown_engine.cards import Cards
from rundown_engine.draws import phrases
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Game
from rundown_engine.naming import listed
from rundown_engine.view import SeatView

_BLUFFS_SHARE = 0.4


def explained(advice: Advice, view: SeatView) -> Advice:
    """The same advice with its `reason` and `why`, for the option that is marked as played."""
    if advice.best.hands:
        reason = _arranging_reason(advice, view)
    else:
        reason = _split_reason(advice) if advice.best.action == "split" else _betting_reason(advice, view)
    return replace(advice, reason=reason, why=reason.paragraph)


def as_if_played(advice: Advice, view: SeatView, option: GradedOption) -> Advice:
    """What the coach would have said of another choice."""
    options = tuple(replace(each, played=each == option) for each in advice.options)
    return explained(replace(advice, options=options), view)


def _betting_reason(advice: Advice, view: SeatView) -> Reason:
    game, played = GAMES[view.game], played_in(advice)
    is_ranked = game.name in ONE_BOARD_GAMES
    hole = own_cards(view) if is_ranked else view.hole
    contrast = contrast_in(advice, view.opponents, is_raked=bool(view.setup and view.setup.rake))
    teller: AfterTheFlop | BeforeTheFlop
    if view.board:
        teller = AfterTheFlop(advice, view, hole, contrast)
        bluffing = any(each.to and each.share < _BLUFFS_SHARE for each in (advice.best, played or advice.best))
        noted = remark(game, hole, view.board, advice.quartered, bluffing=bluffing) if not view.other_boards else ""
        facts = [wording.equity_sentence(advice, _in_full(game, hole, view.boards)), noted]
    else:
        top = rank_of(game, hole) if is_ranked else None
        teller = BeforeTheFlop(advice, view, hole, contrast, top)
        facts = [] if top is None else [wording.starting_hand_sentence(_starting_words(game, hole), top)]
    sentence, picture = teller.told()
    details = " ".join(
        filter(None, [*facts, wording.figures_sentence(advice, played), wording.against_them(advice, played)])
    )
    is_crowded = view.board and view.opponents >= MOST_PLAYERS and advice.source is Source.TABLES
    caveat = "An estimate: a pot of seven or more is too large to solve." if is_crowded else ""
    return Reason(*wording.verdict(advice, played), sentence, picture, details, contrast.cause, teller.holding, caveat)


def _split_reason(advice: Advice) -> Reason:
    best, played = advice.best, played_in(advice)
    is_fault = played is not None and grade_of(advice, played).is_fault
    shown = played if played and not is_fault else best
    groups = [CardGroup("For Hold’em", shown.holdem, Tone.GOOD), CardGroup("For Omaha", shown.omaha, Tone.GOOD)]
    picture = Picture("The best split" if shown is best else "Your split", tuple(groups))
    sentence = wording.split_sentence(advice, played)
    return Reason(
        *wording.verdict(advice, played), sentence, picture, wording.split_details(advice, played), Cause.SPLIT
    )


def _arranging_reason(advice: Advice, view: SeatView) -> Reason:
    best, played = advice.best, played_in(advice)
    shown = played if played and not grade_of(advice, played).is_fault else best
    groups = tuple(
        CardGroup(f"Board {number}: wins {wording.percent(share)}", hand, Tone.GOOD)
        for number, (hand, share) in enumerate(zip(shown.hands, shown.shares, strict=True), 1)
    )
    worth = f"The best arrangement takes {best.share:.1%} of the pot"
    if played is None or played is best:
        sentence, details = f"{worth}, with no more betting.", ""
    elif shown is played:
        sentence, details = f"Yours takes {played.share:.1%} of the pot, and no other takes much more.", f"{worth}."
    else:
        gains = [theirs - own for theirs, own in zip(best.shares, played.shares, strict=True)]
        board = gains.index(max(gains))
        sentence = (
            f"On {wording.shown(view.boards[board])} you could win {wording.percent(best.shares[board])} and not"
            f" {wording.percent(played.shares[board])}, "
            + ("for less on another board." if min(gains) < -0.005 else "at no cost elsewhere.")
        )
        details = f"{worth}, and yours {played.share:.1%}."
    details += " Opponents are taken to hold any twelve cards, arranged well."
    return Reason(
        *wording.verdict(advice, played),
        sentence,
        Picture("The best arrangement" if shown is best else "Your arrangement", groups),
        details.strip(),
        Cause.SPLIT,
    )


def _starting_words(game: Game, hole: Cards) -> str:
    halves = [", ".join(phrases(half, hole, ())) for half in game.halves]
    return " with ".join(halves) if game.is_arranged else ", ".join(halves)


def _in_full(game: Game, hole: Cards, boards: tuple[Cards, ...]) -> str:
    """Every phrase of every half and board, as the table's caption has them."""
    by_board = [
        "; ".join(listed(phrases(half, hole, board)) for half in game.halves_on(place))
        for place, board in enumerate(boards)
    ]
    return " / ".join(by_board)
