import io
import os
import threading
import zipfile
from itertools import permutations

import pytest

from rundown_engine.history.formats import limits, text
from rundown_engine.history.formats.reading import Found
from tests.engine.history.samples import BY_SITE, CAP, OPEN, PHH, RISK, SIDE_POT, outcomes

TEXTS = {
    "site": f"{SIDE_POT}\n\n{RISK}",
    "ohh": OPEN,
    "phh": f'[1]\n{PHH}\nplayers = ["Zoë", "José", "€"]\n',
    "lone phh": PHH,
    **BY_SITE,
}
MAIL = "From: support@example.com\nSubject: PokerStars Hand #5 and others\nDate: today\n\nHere are your hands.\n\n"
SAVED = {
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "UTF-16 with half a character at the end": lambda text: text.encode("utf-16") + b"\n",
    "a zero byte between hands": lambda text: text.replace("\n\n", "\n\n\0").encode(),
    "cp1252 with zero bytes": lambda text: text.replace("\n\n", "\n\n\0").encode("cp1252") + b"\0" * 4096,
    "UTF-8 with half a character at the end": lambda text: (text + "\n# é €").encode()[:-1],
    "bare CR": lambda text: text.replace("\n", "\r").encode(),
    "doubled CR": lambda text: text.replace("\n", "\r\r\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "blank lines inside": lambda text: text.replace("\n", "\n\n").encode(),
    "no blank lines": lambda text: text.replace("\n\n", "\n").strip().encode(),
    "a mail header": lambda text: (MAIL + text).encode(),
}


def zipped(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(tmp_path, data):
    (tmp_path / "any name").write_bytes(data)
    return outcomes(tmp_path / "any name")


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("kind", TEXTS)
def test_a_file_gives_the_same_hands_however_it_was_saved(tmp_path, monkeypatch, kind, way):
    if "cp1252" in way and kind in ("pokernow", "converters"):
        pytest.skip("cp1252 has neither suits nor ₮")
    plain = [(found.record, found.record.origin.key) for found in outcomes(TEXTS[kind])]
    monkeypatch.setattr(text, "_BLOCK_BYTES", 254)  # So that characters, line ends and hands straddle the blocks.
    assert [(found.record, found.record.origin.key) for found in read(tmp_path, SAVED[way](TEXTS[kind]))] == plain


def identities(found):
    return [(each.record, each.record.origin.key) for each in found]


@pytest.mark.parametrize("first", TEXTS)
def test_a_file_may_go_on_in_any_other_format(first):
    for second in TEXTS.keys() - {first} - ({"phh", "lone phh"} if "phh" in first else set()):
        found = outcomes(f"{TEXTS[first].rstrip()}\n{TEXTS[second]}")
        assert identities(found) == identities(outcomes(TEXTS[first]) + outcomes(TEXTS[second])), second
        assert found[-1].line > TEXTS[first].rstrip().count("\n")


@pytest.mark.parametrize("block_bytes", [1000, 100_000])
@pytest.mark.parametrize("first, second", list(permutations(["utf-8-sig", "cp1252", "utf-16"], 2)))
@pytest.mark.parametrize("sites", [("winamax", "partypoker"), ("winning", "888poker")], ids=["euros", "dollars"])
def test_a_file_that_changes_its_encoding_is_never_misread(tmp_path, monkeypatch, sites, first, second, block_bytes):
    monkeypatch.setattr(text, "_BLOCK_BYTES", block_bytes)
    one, two = (BY_SITE[site] for site in sites)
    found = read(tmp_path, one.encode(first) + two.encode(second))
    whole, good = identities(outcomes(one + two)), identities(each for each in found if isinstance(each, Found))
    assert all(each in whole for each in good)
    assert good == whole or "changes its text encoding" in found[-1].reason


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_name_is_read_rightly_after_many_plain_hands(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(text, "_BLOCK_BYTES", 1000)
    data = (f"{RISK}\n\n" * 9 + RISK.replace("aa11", "Zoë")).encode(encoding)
    assert "Zoë" in read(tmp_path, data)[-1].record.names


def test_russian_names_may_be_in_cp1251(tmp_path):
    data = RISK.replace("aa11", "Вася Пупкин").replace("Hero", "Сергей Иванов").encode("cp1251")
    assert set(read(tmp_path, data)[0].record.names) == {"Вася Пупкин", "Сергей Иванов"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_pipe_is_read_like_a_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[SIDE_POT.encode("utf-16")], daemon=True).start()
    assert identities(outcomes(pipe)) == identities(outcomes(SIDE_POT))


@pytest.mark.parametrize("kind", [kind for kind in TEXTS if "phh" not in kind])
@pytest.mark.parametrize(
    "other, reason",
    [
        ("***** History for hand R5-1 *****\nAl folds\n", "goes on as an Ongame hand history"),
        ("Deal 5 at Lakeside\nAl posts 1\nBo posts 2\nAl folds\n", "in a format that Rundown does not read"),
    ],
)
def test_what_follows_in_a_format_that_is_not_read_is_reported(kind, other, reason):
    found = outcomes(f"{TEXTS[kind]}\n{other}")
    (refused,) = [each for each in found if not isinstance(each, Found)]
    assert reason in refused.reason and refused.line > TEXTS[kind].count("\n")
    assert len(found) == len(outcomes(TEXTS[kind])) + 1


def test_folders_and_zips_are_read_through_without_their_litter(tmp_path):
    (tmp_path / "deep" / "er").mkdir(parents=True)
    (tmp_path / "deep" / "er" / "a").write_text(CAP)
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "z").write_bytes(zipped(b=RISK, inner=zipped(c=OPEN), **{"__MACOSX/._b": b"\0"}))
    assert [found.record.id for found in outcomes(tmp_path)] == ["1004", "HD1007", "2001"]


@pytest.mark.parametrize(
    "data, reason",
    [
        (b"", "holds no hand"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"Full Tilt Poker Game #1: Table Oak - 12:00:00 ET - 2010/03/01", "is a Full Tilt Poker hand history"),
        (b"Lakeside Poker - Hand ID 5\nAl folds", "seems to be from Lakeside Poker"),
        (b"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1", "tournament summary"),
        (zipped(a=CAP)[:-30], "damaged zip"),
        (zipped(a=zipped(b=zipped(c=zipped(d=CAP)))), "more than 3 zips"),
        (b"x" * (limits.MAX_HAND_CHARACTERS * 2) + b"\n", "first 1 MB, which is the limit"),
        (CAP.encode() + b"\nchat" * limits.MAX_HAND_CHARACTERS, "without a new hand"),
        (b'{"ohh": ' + b"[" * 5000, "nested more than 32"),
        (b"variant = " + b"[" * 5000, "nested more than 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_hand_history_or_is_beyond_a_limit_is_refused_by_name(tmp_path, data, reason):
    (refused,) = read(tmp_path, data)
    assert reason in refused.reason


@pytest.mark.parametrize(
    "limit, reason", [("MAX_FILE_BYTES", "larger than"), ("MAX_ZIP_BYTES", "unpacks to"), ("MAX_ZIP_ENTRIES", "files")]
)
def test_a_zip_beyond_a_size_limit_is_refused_unread(tmp_path, monkeypatch, limit, reason):
    monkeypatch.setattr(limits, limit, 1)
    (refused,) = read(tmp_path, zipped(a=CAP, b=RISK))
    assert reason in refused.reason


def test_a_damaged_file_in_a_zip_spoils_no_other(tmp_path):
    data = bytearray(zipped(a=CAP, b=RISK))
    data[60:70] = b"0123456789"
    refused, found = read(tmp_path, bytes(data))
    assert "cannot be unpacked" in refused.reason and isinstance(found, Found)
