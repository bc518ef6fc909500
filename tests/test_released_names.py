"""A program written against a release keeps working: each public name imports and takes the arguments that it took."""

import inspect
import json
from enum import EnumType
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

from rundown_engine.moved_names import MOVED

# By module and name, the parameters: `*` marks a keyword-only one, and `=` one with a default.
RELEASES = sorted(Path(__file__).with_name("data").glob("*-names.json"))


def faults_of(thing, released):
    now = {
        name: each
        for name, each in inspect.signature(thing).parameters.items()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }
    by_position = [name for name, each in now.items() if each.kind is not each.KEYWORD_ONLY]
    for place, marked in enumerate(released):
        name = marked.strip("*=")
        if name not in now:
            yield f"no longer takes {name}"
        elif not marked.startswith("*") and by_position[place : place + 1] != [name]:
            yield f"takes {name} in another place"
    yield from (
        f"now needs {name}"
        for name, each in now.items()
        if each.default is each.empty and not {name, f"*{name}"} & {*released}
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_released_names_take_their_arguments(release):
    faults = []
    for module, names in json.loads(release.read_text()).items():
        for name, parameters in names.items():
            thing = reduce(getattr, name.split("."), import_module(module))
            # An enum's signature is Python's own, and changes with its version.
            if parameters is not None and not isinstance(thing, EnumType):
                faults += [f"{module}:{name} {fault}" for fault in faults_of(thing, parameters)]
    assert faults == []


def test_a_changed_signature_is_noticed():
    assert list(faults_of(lambda b, a, new: None, ["a", "b=", "gone"])) == [
        "takes a in another place",
        "takes b in another place",
        "no longer takes gone",
        "now needs b",
        "now needs new",
    ]


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_name_is_the_same_object_as_the_new(old, new):
    (old_module, _, old_name), (new_module, _, new_name) = old.partition(":"), new.partition(":")
    before, after = import_module(old_module), import_module(new_module)
    if old_name:
        assert getattr(before, old_name) is getattr(after, new_name)
    elif not hasattr(after, "__path__"):
        assert before is after


def test_patching_an_old_module_patches_the_new(monkeypatch):
    monkeypatch.setattr("rundown_engine.history.database.STARTING_BANKROLL", 7)
    assert import_module("rundown_engine.library.database").STARTING_BANKROLL == 7


def test_a_name_that_never_was_still_fails():
    with pytest.raises(ModuleNotFoundError, match=r"rundown_desktop\.play\.nothing"):
        import_module("rundown_desktop.play.nothing")
