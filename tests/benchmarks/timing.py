"""Timing scenarios beside the floor.

A scenario is a generator of jobs, and is sent each job's answer. Every round runs it afresh.
"""

import statistics
import time
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field

from tests.benchmarks.wire import Answer, InProcess, Job, Wire
from tests.cast import Person
from tests.queries import sql_sent

SECONDS_A_JOB = 0.5
FEWEST_ROUNDS = 2
PAUSE = 0.003  # so that what a server does after its answer cannot slow the other's request


@dataclass
class Times:
    seconds: list = field(default_factory=list)

    @property
    def median(self):
        return statistics.median(self.seconds) * 1000

    @property
    def p95(self):
        if len(self.seconds) == 1:
            return self.median
        return statistics.quantiles(self.seconds, n=20, method="inclusive")[-1] * 1000


@dataclass
class Figures:
    times: Times = field(default_factory=Times)
    floor: Times = field(default_factory=Times)
    queries: int = 0
    address: str = ""
    answer: Answer | None = None

    @property
    def ratio(self):
        return self.times.median / self.floor.median


def run(scenario, send):
    jobs, answer = scenario(), None
    with suppress(StopIteration):
        while True:
            answer = send(jobs.send(answer))


class Stopwatch:
    """Each round of a job is followed by one of the floor, so both meet the same machine."""

    def __init__(self, port, floor_port):
        self.port, self.floor, self.in_process = port, Wire(floor_port), InProcess()
        self.floor_job = Job("floor", Person(), "/")
        self.floor.send(Job("", self.floor_job.person, "/enter"))
        self.all_floors = Times()

    def time(self, scenario, rewind, rounds, seconds=SECONDS_A_JOB):
        """Each job's figures, by its name. A job with no name only sets the scene."""
        found = defaultdict(Figures)

        def count(job):
            with sql_sent() as queries:
                answer = self.in_process.send(job)
            found[job.name].queries, found[job.name].address = len(queries), job.address
            return answer

        def clock(job):
            figures = found[job.name]
            figures.answer = wire.send(job)
            figures.times.seconds.append(figures.answer.seconds)
            time.sleep(PAUSE)
            figures.floor.seconds.append(self.floor.send(self.floor_job).seconds)
            time.sleep(PAUSE)
            return figures.answer

        def go(send):
            run(scenario, send)
            rewind()

        with closing(Wire(self.port)) as wire:
            go(wire.send)  # warms up
            deadline = time.monotonic() + seconds
            for done in range(rounds):
                if done >= FEWEST_ROUNDS and time.monotonic() > deadline:
                    break
                go(clock)
        go(count)
        found.pop("", None)
        self.all_floors.seconds += [each for job in found.values() for each in job.floor.seconds]
        return found
