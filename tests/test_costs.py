"""The table of costly tests."""

from tests import costs


def exists(entry):
    place, _, function = entry.partition("::")
    path = costs.TESTS / place
    return path.exists() and (not function or f"def {function}(" in path.read_text(encoding="utf-8"))


def test_each_entry_names_tests_that_exist():
    assert not [entry for entry in costs.PAPERS | costs.SLOW | costs.SAMPLED if not exists(entry)]
