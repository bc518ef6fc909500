"""What the player is told of a repair."""

from pathlib import Path

from rundown_engine.library.recovery.outcome import Repair

# A table that is not named here goes by its own name.
_WHAT_A_TABLE_HOLDS = {
    "hands": "bookmarks",
    "documents": "settings, presets and scores",
    "tournaments": "tournament results",
    "puzzles": "progress with puzzles",
    "transfers": "past buy-ins and refills",
}


def repair_notice(repair: Repair, folder: Path, bankroll: int) -> str:
    if repair.kept_as:
        news = "Your library was damaged, and has been repaired."
        where = f"\n\nThe damaged file is kept as {folder / repair.kept_as}."
    else:
        news, where = f"Your library was missing from {folder}, so a new one has been made.", ""
    if not repair.hands and not repair.without_record and "records" in repair.incomplete:
        return f"{news} No hand could be read from it, and your bankroll is now {bankroll:,}.{where}"
    sentences = [news, f"It holds {_hands(repair.hands + repair.without_record)} and a bankroll of {bankroll:,}."]
    if repair.is_bankroll_estimated:
        sentences.append("The bankroll was worked out again from your hands and buy-ins.")
    return " ".join([*sentences, *_losses(repair)]) + where


def _losses(repair: Repair) -> list[str]:
    if not repair.fell_short:
        return ["Nothing was lost."]
    sentences = []
    if repair.without_record:
        sentences.append(f"{_hands(repair.without_record)} can no longer be replayed.")
    if repair.lost:
        sentences.append(f"At least {_hands(repair.lost)} could not be saved.")
    elif "records" in repair.incomplete:
        sentences.append("Some hands may be missing.")
    others = [
        _WHAT_A_TABLE_HOLDS.get(table, table.replace("_", " ")) for table in repair.incomplete if table != "records"
    ]
    if others:
        sentences.append(f"These may be incomplete: {'; '.join(others)}.")
    return sentences


def _hands(count: int) -> str:
    return "1 hand" if count == 1 else f"{count:,} hands"
