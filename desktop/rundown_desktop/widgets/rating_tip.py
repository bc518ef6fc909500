"""What the pointer is told over the career's rating, wherever that is shown."""

from rundown_bots.career.progress import Career


def rating_tip(career: Career) -> str:
    doubt = " The “?” says that it rests on few hands so far." if career.errors and career.provisional_for else ""
    return f"Your career’s rating, from the coach’s grades of your decisions.{doubt}\n{career.rating_meaning}."
