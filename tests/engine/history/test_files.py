import io
import zipfile

import pytest

from rundown_engine.history.formats import limits, text
from rundown_engine.history.formats.reading import Found
from tests.engine.history.samples import CAP, OPEN, PHH, RISK, SIDE_POT, outcomes

TEXTS = {
    "site": f"{SIDE_POT}\n\n{RISK}",
    "ohh": OPEN,
    "phh": f'[1]\n{PHH}\nplayers = ["Zoë", "José", "€"]\n',
    "lone phh": PHH,
}
MAIL = "From: support@example.com\nSubject: PokerStars Hand #5 and others\nDate: today\n\nHere are your hands.\n\n"
SAVED = {
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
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
    plain = [(found.record, found.record.origin.key) for found in outcomes(TEXTS[kind])]
    monkeypatch.setattr(text, "_BLOCK_BYTES", 61)  # So that characters, line ends and hands straddle the blocks.
    assert [(found.record, found.record.origin.key) for found in read(tmp_path, SAVED[way](TEXTS[kind]))] == plain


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
        (b"***** Hand History for Game 1 *****", "partypoker"),
        (b"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1", "tournament summary"),
        (zipped(a=CAP)[:-30], "damaged zip"),
        (zipped(a=zipped(b=zipped(c=zipped(d=CAP)))), "more than 3 zips"),
        (b"x" * (limits.MAX_HAND_CHARACTERS * 2) + b"\n", "holds no hand"),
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
