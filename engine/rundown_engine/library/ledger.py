"""The bankroll's history, from which a repair can work it out again."""

import sqlite3

STARTING_BANKROLL = 25_000

_TOTAL = f"""{STARTING_BANKROLL} + CAST(
    (SELECT total(amount) FROM transfers) + (SELECT total(bankroll_change) FROM hands) AS INTEGER)"""


def total(connection: sqlite3.Connection) -> int:
    """The starting chips, every transfer and every stored hand's change."""
    return int(connection.execute(f"SELECT {_TOTAL}").fetchone()[0])


def balance(connection: sqlite3.Connection) -> None:
    """Once hands have gone, one transfer stands for what they won and lost, so that the total is the bankroll."""
    connection.execute(
        "INSERT INTO transfers (key, made_at, reason, amount) "
        "SELECT 'balance', strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now'), 'hands no longer stored', difference "
        f"FROM (SELECT chips - ({_TOTAL}) AS difference FROM bankroll) WHERE difference "
        "ON CONFLICT (key) DO UPDATE SET amount = amount + excluded.amount"
    )
