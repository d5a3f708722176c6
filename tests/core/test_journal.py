from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from decision_arena.core.chain import body_digest, link_hash
from decision_arena.core.journal import FileJournal
from decision_arena.errors import ArenaError, UsageError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def test_the_first_write_of_a_key_wins(path):
    FileJournal(path).append("a", "note", {"value": "first\u2028line"})
    assert FileJournal(path).append("a", "note", {"value": "second"}).body == {"value": "first\u2028line"}
    assert len(FileJournal(path).events()) == 1


def test_a_torn_last_line_is_dropped(path):
    FileJournal(path).append("a", "note", {})
    FileJournal(path).append("b", "note", {"value": 1})
    path.write_bytes(path.read_bytes()[:-9])
    FileJournal(path).append("b", "note", {"value": 2})
    assert [(event.seq, event.body) for event in FileJournal(path).events()] == [(0, {}), (1, {"value": 2})]


def test_a_damaged_line_is_named(path):
    FileJournal(path).append("a", "note", {})
    path.write_bytes(path.read_bytes() + b"nonsense\n")
    with pytest.raises(ArenaError, match="Line 2"):
        FileJournal(path).events()


def test_writers_side_by_side_keep_one_chain(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: FileJournal(path).append(f"key/{n}", "note", {"value": n}), range(16)))
    events = FileJournal(path).events()
    assert [event.seq for event in events] == list(range(16))
    assert all(later.prev == earlier.hash for earlier, later in pairwise(events))
    assert all(e.hash == link_hash(e.model_dump()) and e.digest == body_digest(e.salt, e.body) for e in events)


def test_only_one_process_drives(path):
    with FileJournal(path).driving(), pytest.raises(UsageError), FileJournal(path).driving():
        pass
