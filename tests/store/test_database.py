import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from sensedrift import SensedriftError
from sensedrift.store import database, datasets, locking
from sensedrift.store.database import Store


def names(store):
    with store.read() as db:
        return [dataset.name for dataset in datasets.listed(db)]


def add(store, name):
    with store.write(create=True) as db:
        datasets.ensure(db, name, "en")


def test_a_read_inside_a_read_shares_its_turn_while_a_writer_waits(store):
    add(store, "first")
    with ThreadPoolExecutor(1) as pool:
        with store.read():
            writing = pool.submit(add, store, "second")
            with pytest.raises(TimeoutError):
                writing.result(0.3)
            assert names(Store(store.path)) == ["first"]
        writing.result()
    assert sorted(names(store)) == ["first", "second"]


def foreign_duckdb(path):
    with duckdb.connect(path) as db:
        db.execute("CREATE TABLE meta (colour TEXT)")


def foreign_sqlite(path):
    with sqlite3.connect(path) as db:
        db.execute("CREATE TABLE notes (text)")


def newer(path):
    with Store(path).write(create=True) as db:
        db.execute("UPDATE meta SET value = '999' WHERE key = 'sensedrift_format'")


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("other.duckdb", foreign_duckdb, "not a sensedrift store"),
        ("other.db", foreign_sqlite, "not a sensedrift store"),
        ("thesis.txt", lambda path: path.write_text("Chapter one " * 99), "not a sensedrift store"),
        ("uses.csv", lambda path: path.write_text("a,b\n1,2\n"), "not a sensedrift store"),
        ("newer.duckdb", newer, "newer sensedrift"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, name, make, message):
    make(path := tmp_path / name)
    before = path.read_bytes(), path.stat().st_mtime_ns
    for use in (names, lambda store: add(store, "x")):
        with pytest.raises(SensedriftError, match=message):
            use(Store(path))
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_reading_never_creates_a_store(store):
    with pytest.raises(SensedriftError, match="no store"):
        names(store)
    assert not list(store.path.parent.iterdir())


def test_a_failed_transaction_stores_nothing(store):
    add(store, "kept")
    with pytest.raises(ZeroDivisionError), store.write(create=True) as db:
        datasets.ensure(db, "lost", "en")
        raise ZeroDivisionError
    assert names(store) == ["kept"]


def test_ctrl_c_during_a_query_is_an_interrupt_and_no_error(store):
    with store.write(create=True) as db:
        db.execute("CREATE TABLE numbers AS FROM range(20_000)")
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), store.read() as db:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        db.execute("SELECT sum(hash(a.range, b.range)) FROM numbers a, numbers b").fetchall()
    signal.signal(signal.SIGVTALRM, previous)


def test_threads_and_processes_take_turns_and_lose_nothing(store):
    add(store, "first")
    script = (
        "import sys; from sensedrift.store import database, datasets\n"
        "for n in range(5):\n"
        "    with database.Store(sys.argv[1]).write(create=True) as db:\n"
        "        datasets.ensure(db, f'p{n}', 'en')"
    )
    with (
        subprocess.Popen([sys.executable, "-c", script, store.path]),
        ThreadPoolExecutor(4) as pool,
    ):
        list(pool.map(lambda n: add(store, f"t{n}") if n % 2 else names(store), range(20)))
    assert len(names(store)) == 16


def test_a_store_held_by_a_notebook_names_the_remedy(store, monkeypatch):
    add(store, "first")
    monkeypatch.setattr(database, "_FOREIGN_LOCK_PATIENCE", 0.2)
    script = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, store.path], **pipes) as notebook:
        notebook.stdout.readline()
        with pytest.raises(SensedriftError, match="Close its connection"):
            add(store, "second")
        notebook.communicate(b"\n")
    assert names(store) == ["first"]


def test_a_job_lets_a_burst_of_turns_pass_before_it_writes(store, monkeypatch):
    monkeypatch.setattr(locking, "_QUIET_FOR", 60)
    monkeypatch.setattr(locking, "_LONGEST_WAIT", 60)
    add(store, "first")
    job = Store(store.path)
    job.patient = True
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(add, job, "second")
        assert [names(store) for _ in range(5)] == [["first"]] * 5
        monkeypatch.setattr(locking, "_QUIET_FOR", 0)
        writing.result()
    assert names(store) == ["first", "second"]


def test_a_new_store_ignores_the_journal_of_a_deleted_one(store):
    kill = "import os, sys; from sensedrift.store import database, datasets\n"
    kill += "with database.Store(sys.argv[1]).write(create=True) as db:\n"
    kill += "    datasets.ensure(db, 'lost', 'en'); db.commit(); os._exit(1)"
    subprocess.run([sys.executable, "-c", kill, store.path], check=False)
    assert store.path.with_suffix(".duckdb.wal").exists()
    store.path.unlink()
    with store.write(create=True) as db:
        assert datasets.listed(db) == []
