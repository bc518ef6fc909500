"""What the player is told of a repair, or of an upgrade that changed their hands."""

from pathlib import Path

from rundown_engine.library.recovery.outcome import Repair
from rundown_engine.library.upgrade_report import UpgradeReport

# A table that is not named here goes by its own name.
_WHAT_A_TABLE_HOLDS = {
    "hands": "bookmarks",
    "documents": "your career, notes on opponents, settings, scores and other saved things",
    "tournaments": "tournament results",
    "tournament_summaries": "imported tournament summaries",
    "puzzles": "progress with puzzles",
    "transfers": "past buy-ins and refills",
}
# Nor need a document be named here.
_WHAT_A_DOCUMENT_HOLDS = {
    "opponents": "notes on opponents",
    "saved game": "game in progress",
    "own names": "name in PokerNow logs",
}


def repair_notice(repair: Repair, folder: Path, bankroll: int) -> str:
    if repair.is_file_sound:
        return f"Rundown could not read {_documents(repair)}. A copy is kept in the library. Your chips are safe."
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


def upgrade_notice(report: UpgradeReport) -> str:
    sentences = ["This version has read your stored hands again, so your totals may have changed."]
    if report.corrected:
        sentences.append(f"It put right the result, currency, time or source of {_hands(report.corrected)}.")
    if report.merged:
        sentences.append(f"It merged the two copies of {_hands(report.merged)}, with your notes on both.")
    if report.refused:
        sentences.append(
            f"It put aside {_hands(report.refused)} whose text is cut off or does not add up. "
            "Importing such a hand whole brings it back, with your notes."
        )
    return " ".join(sentences)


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
    if repair.documents:
        sentences.append(f"Rundown could not save {_documents(repair)}.")
    told = ("records", "documents") if repair.documents and repair.backup else ("records",)
    others = [
        _WHAT_A_TABLE_HOLDS.get(table, table.replace("_", " ")) for table in repair.incomplete if table not in told
    ]
    if others:
        sentences.append(f"These may be incomplete: {'; '.join(others)}.")
    return sentences


def _documents(repair: Repair) -> str:
    *others, last = (f"your {_WHAT_A_DOCUMENT_HOLDS.get(name, name)}" for name in repair.documents)
    return f"{', '.join(others)} and {last}" if others else last


def _hands(count: int) -> str:
    return "1 hand" if count == 1 else f"{count:,} hands"
