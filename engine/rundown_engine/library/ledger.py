"""The bankroll's history, from which a repair can work it out again."""

import sqlite3

from rundown_engine.progress import Progress

STARTING_BANKROLL = 25_000

_TOTAL = f"""{STARTING_BANKROLL} + CAST(
    (SELECT total(amount) FROM transfers) + (SELECT total(bankroll_change) FROM hands) AS INTEGER)"""


def is_bankroll_sound(connection: sqlite3.Connection) -> bool:
    """Tables from before version 4 hold it only once."""
    rows = connection.execute("SELECT * FROM bankroll").fetchall()
    return any(type(chips) is int and again in ([], [chips]) for _, chips, *again in rows)


def set_bankroll_to_total(connection: sqlite3.Connection) -> None:
    connection.execute("INSERT OR REPLACE INTO bankroll VALUES (1, ?1, ?1)", (max(0, total(connection)),))


def total(connection: sqlite3.Connection) -> int:
    """The starting chips, every transfer and every stored hand's change."""
    return int(connection.execute(f"SELECT {_TOTAL}").fetchone()[0])


def copy_changes_to_records(connection: sqlite3.Connection, _progress: Progress) -> None:
    """For the hands that were played here, so that a repair which loses a hand's row still knows its change."""
    connection.execute(
        "UPDATE records SET bankroll_change = (SELECT bankroll_change FROM hands WHERE id = hand_id) "
        "WHERE hand_id IN (SELECT id FROM hands WHERE source = 'Rundown')"
    )


def restore_change(connection: sqlite3.Connection, hand_id: int) -> None:
    """Give a hand whose row was made anew its bankroll change.

    A record from before tables 4 lacks it. The hand then counts only if another of its sitting did, since a career, a
    match or a home game never changes the bankroll.
    """
    connection.execute(
        "UPDATE hands SET bankroll_change = ifnull((SELECT bankroll_change FROM records WHERE hand_id = id), net * "
        "EXISTS (SELECT 1 FROM hands AS other WHERE other.sitting = hands.sitting AND other.bankroll_change)) "
        "WHERE id = ?",
        (hand_id,),
    )


def balance(connection: sqlite3.Connection) -> None:
    """Once hands have gone, one transfer stands for what they won and lost, so that the total is the bankroll."""
    connection.execute(
        "INSERT INTO transfers (key, made_at, reason, amount) "
        "SELECT 'balance', strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now'), 'hands no longer stored', difference "
        f"FROM (SELECT chips - ({_TOTAL}) AS difference FROM bankroll) WHERE difference "
        "ON CONFLICT (key) DO UPDATE SET amount = amount + excluded.amount"
    )
