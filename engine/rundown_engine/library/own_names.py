"""The player's names in logs that show someone's cards without saying whose. They are asked for once."""

from dataclasses import dataclass

from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError, NewerStoreError, StoreError
from rundown_engine.history.formats.reading import POKERNOW, Found, Unread
from rundown_engine.history.formats.sites.pokernow import CANDIDATES_NOTE
from rundown_engine.history.formats.sites.pokernow_log import with_owner
from rundown_engine.library import hand_rows
from rundown_engine.library.store import Store


@dataclass(frozen=True, slots=True)
class OwnNames:
    pokernow: tuple[str, ...] = ()


OWN_NAMES = DocumentKind("own names", 1, OwnNames)


def own_names(store: Store) -> tuple[str, ...]:
    """A damaged document counts as no answer, so the question is simply asked again."""
    document = store.document(OWN_NAMES.name)
    try:
        return OWN_NAMES.read(document).pokernow if document else ()
    except NewerStoreError:
        raise
    except StoreError:
        return ()


def remember(store: Store, name: str) -> int:
    """Also gives the player their cards in the stored hands that waited for this answer. Returns how many."""
    if not (name.strip() and name.isprintable()):
        raise InvalidInputError(f"{name!r} is not a player's name")
    return _set_names(store, tuple(dict.fromkeys((*own_names(store), name.strip()))))


def forget(store: Store, name: str) -> int:
    """Undoes `remember`, in the stored hands too."""
    names = own_names(store)
    if name.strip() not in names:
        raise InvalidInputError(f"{name!r} is not one of your names, which are: {', '.join(names) or 'none yet'}")
    return _set_names(store, tuple(each for each in names if each != name.strip()))


def _set_names(store: Store, names: tuple[str, ...]) -> int:
    query = (
        "SELECT id, body FROM hands JOIN records ON hand_id = id WHERE format = ? AND NOT deleted AND instr(body, ?)"
    )
    changed = 0
    with store.transaction() as connection:
        store.put(OWN_NAMES.write(OwnNames(names)))
        for hand_id, body in store.rows(query, POKERNOW, CANDIDATES_NOTE):
            text = with_owner(body, names)
            if text != body and isinstance(found := Unread(1, POKERNOW, text).read(), Found):
                hand_rows.replace_record(connection, hand_id, hand_rows.file(found.record, POKERNOW, text))
                changed += 1
    return changed
