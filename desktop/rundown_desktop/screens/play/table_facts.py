"""What a player should know of a table before taking a seat at it."""

from rundown_engine.table.config import TableConfig


def has_a_clock(table: TableConfig) -> bool:
    return bool(table.decision_seconds or (table.game.is_arranged and table.arrange_seconds))


def clock_words(table: TableConfig) -> str:
    if table.decision_seconds:
        return f"{table.decision_seconds:g}\xa0seconds to act"
    return f"{table.arrange_seconds:g}\xa0seconds to arrange" if has_a_clock(table) else "no clock"


def facts_of(table: TableConfig) -> list[str]:
    seats = "heads-up" if table.chairs == 2 else f"{table.chairs} seats"
    return [f"Blinds {table.stakes_label}", seats, clock_words(table)]
