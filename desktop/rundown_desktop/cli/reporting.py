"""How every command prints."""

from decimal import Decimal

from rundown_desktop.services.complaints import BAD_INPUT as BAD_INPUT
from rundown_desktop.services.complaints import complain as complain
from rundown_desktop.services.complaints import printable as printable


def json_number(amount: Decimal) -> int | float:
    # A float prints back exactly the digits that it was made from, up to 15 of them.
    return int(amount) if amount == int(amount) else float(amount)
