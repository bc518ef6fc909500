"""What any version of Rundown stored as a document, this version reads whole.

`data/documents/NAME-VERSION.jsonl` holds samples of one version of one kind, a line each. Never change a line.
To rename or drop a field, raise the kind's version, add a migration, and write the same samples in the new form to a
new file.
"""

import re
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

import pytest

from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import NewerStoreError, StoreError

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "data" / "documents"


def all_kinds():
    """Found in the sources, so that a new kind cannot be forgotten."""
    for path in sorted(ROOT.glob("*/rundown_*/**/*.py")):
        names = re.findall(r"^(\w+)(?:: .+)? = DocumentKind[(\[]", path.read_text(encoding="utf-8"), re.MULTILINE)
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])
        yield from (getattr(import_module(module), name) for name in names)


KINDS = {kind.name: kind for kind in all_kinds()}


def samples_file(folder, kind, version):
    return folder / f"{kind.name.replace(' ', '-')}-{version}.jsonl"


def faults_of(kind, folder):
    if len(kind.migrations) != kind.version - 1:
        yield f"version {kind.version} has {len(kind.migrations)} migrations"
    values_before = []
    for version in range(1, kind.version + 1):
        path = samples_file(folder, kind, version)
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        if not lines:
            yield f"{path.name} is missing"
            continue
        documents = [Document(kind.name, version, line) for line in lines]
        try:
            values = [kind.read(document) for document in documents]
        except StoreError as error:
            yield f"{path.name}: {error}"
            continue
        if lost := [field for document in documents for field in kind.unread_fields(document)]:
            yield f"{path.name} loses {', '.join(lost)}"
        elif values[: len(values_before)] != values_before:
            yield f"{path.name} differs from the migrated samples of the version before"
        else:
            values_before = values


@pytest.mark.parametrize("name", KINDS)
def test_every_version_of_a_kind_has_samples_and_reads_them_whole(name):
    assert list(faults_of(KINDS[name], SAMPLES)) == []


def test_no_kind_has_gone_or_changed_its_name():
    known = {samples_file(SAMPLES, kind, each) for kind in KINDS.values() for each in range(1, kind.version + 1)}
    assert set(SAMPLES.iterdir()) <= known
    assert len(KINDS) >= 5


@dataclass
class Cloth:
    colour: str = "green"
    width: int = 3


@dataclass
class Room:
    cloths: list[Cloth]


ROOM = DocumentKind("room", 1, Room)
OLD_NAME, NEW_NAME = '{"cloths": [{"felt": "blue"}]}', '{"cloths": [{"colour": "blue"}]}'


def renaming(old):
    return {"cloths": [{"colour": cloth["felt"]} for cloth in old["cloths"]]}


def forgetting(old):
    return {"cloths": [{} for _ in old["cloths"]]}


@pytest.mark.parametrize(
    ("kind", "samples", "fault"),
    [
        (ROOM, [NEW_NAME], ""),  # `width` was added, with a default.
        (ROOM, [OLD_NAME], "room-1.jsonl loses cloths.0.felt"),
        (ROOM, ['{"tables": []}'], "missing required field `cloths`"),
        (replace(ROOM, version=2), [NEW_NAME, NEW_NAME], "version 2 has 0 migrations"),
        (replace(ROOM, version=2, migrations=(renaming,)), [OLD_NAME], "room-2.jsonl is missing"),
        (replace(ROOM, version=2, migrations=(forgetting,)), [OLD_NAME, NEW_NAME], "differs from the migrated"),
        (replace(ROOM, version=2, migrations=(renaming,)), [OLD_NAME, NEW_NAME], ""),
    ],
)
def test_the_check_notices_each_way_to_lose_a_field(tmp_path, kind, samples, fault):
    for version, sample in enumerate(samples, 1):
        samples_file(tmp_path, kind, version).write_text(sample)
    faults = list(faults_of(kind, tmp_path))
    assert [fault in each for each in faults] == ([True] if fault else [])


@pytest.mark.parametrize(("version", "body"), [(1, "{"), (1, "[]"), (1, "{}"), ("x", "{}"), (2, 7)])
def test_an_unreadable_document_is_an_error_that_names_it(version, body):
    with pytest.raises(StoreError, match="Your room could not be read"):
        replace(ROOM, version=2, migrations=(renaming,)).read(Document("room", version, body))


def test_a_newer_document_is_told_from_a_damaged_one():
    with pytest.raises(NewerStoreError):
        ROOM.read(Document("room", 2, NEW_NAME))


def test_half_a_surrogate_pair_is_written_as_a_replacement_character():
    assert ROOM.read(ROOM.write(Room([Cloth("r\ud83dd")]))) == Room([Cloth("r\ufffdd")])
