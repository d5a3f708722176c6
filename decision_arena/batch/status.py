"""Where the batches in one database stand."""

from dataclasses import dataclass

import sqlalchemy as sa

from decision_arena.batch.database import BATCHES, JOBS, Database
from decision_arena.batch.queue import Queue

_SHOWN = {"waiting": "waiting", "running": "running", "ended": "done", "collected": "done", "failed": "failed"}


@dataclass
class Standing:
    batch: str
    title: str
    waiting: int = 0
    running: int = 0
    done: int = 0
    failed: int = 0


@dataclass(frozen=True)
class WorkerStanding:
    worker: str
    alive: bool
    runs: int


def batches_in(database: Database) -> list[Standing]:
    found = {row.batch: Standing(*row) for row in database.rows(sa.select(BATCHES).order_by(BATCHES.c.batch))}
    counts = sa.select(JOBS.c.batch, JOBS.c.state, sa.func.count()).group_by(JOBS.c.batch, JOBS.c.state)
    for batch, state, count in database.rows(counts):
        if batch in found:
            vars(found[batch])[_SHOWN[state]] += count
    return list(found.values())


def workers_in(database: Database) -> list[WorkerStanding]:
    return [WorkerStanding(name, *standing) for name, standing in Queue(database).workers().items()]
