"""Amounts in JSON."""

from decimal import Decimal


def json_number(amount: Decimal) -> int | float:
    # A float prints back exactly the digits that it was made from, up to 15 of them.
    return int(amount) if amount == int(amount) else float(amount)
