"""A class on loopback: pupils answer and explore while one generates, and the server is killed.

python -m benchmarks.class_load [PUPILS [SECONDS]]

Each pupil acts every 2 to 6 seconds, in turn saving an answer and exploring. The pupils are threads
on the server's own cores. It uses the models that are ready, and a workshop that it then deletes.
"""

import random
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import asdict
from functools import partial
from itertools import count

import httpx2
import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed

from core import api
from core.guard import classroom
from core.people import teaching
from core.people.teaching import answering

from .driver import SERVE, free_port, server
from .responsiveness import WORDS
from .simulated_visitor import Visitor

PAUSE_SECONDS = (2, 6)
FIELDS = {"neighbours": "Word, or several with commas", "association": "Words to test"}
PAGES = ("start", "neighbours", "association", "clusters", "ratings")
_GONE = (ConnectionClosed, OSError, httpx2.TransportError)


class Lesson:
    def __init__(self, address: str, code: str) -> None:
        self.address, self.code = address, code
        self.seconds: dict[str, list[float]] = defaultdict(list)
        # By token, task and item: the last answer that was acknowledged, and the last one sent.
        self.acknowledged: dict[tuple[str, str, str], str] = {}
        self.sent: dict[tuple[str, str, str], str] = {}
        self.batches = 0
        self.over = threading.Event()

    def timed(self, kind: str, action: Callable[[], object]) -> None:
        start = time.perf_counter()
        action()
        self.seconds[kind].append(time.perf_counter() - start)

    def pupil(self, number: int) -> None:
        chance, token = random.Random(number), f"pupil{number}"
        phone, page = httpx2.Client(verify=False, timeout=None), ""
        phone.cookies.set("teenlens_pupil", token)
        post = partial(phone.post, f"{self.address}/join?code={self.code}")

        def answer(item: str, text: str) -> None:
            self.sent[token, teaching.WORDS, item] = text
            post(data={"action": "save", "task": teaching.WORDS, f"item-{item}": text}).json()
            self.acknowledged[token, teaching.WORDS, item] = text

        with suppress(*_GONE), closing(Visitor(self.address)) as visitor:
            post(data={"action": "agree"})
            for turn in count():
                if self.over.wait(chance.uniform(*PAUSE_SECONDS)):
                    return
                if (turn + number) % 2:
                    self.timed("an answer", partial(answer, str(turn // 2 % 10 + 1), f"word{turn}"))
                elif page in FIELDS and chance.random() < 0.6:
                    word = chance.choice(WORDS)
                    self.timed("a new word", partial(visitor.set, FIELDS[page], string_value=word))
                else:
                    self.timed("a page", partial(visitor.open, page := chance.choice(PAGES)))

    def writer(self) -> None:
        with suppress(*_GONE), closing(Visitor(self.address)) as visitor:
            visitor.open("continuations")
            for seed in count(int(time.time())):
                visitor.set("Seed", double_value=seed)
                visitor.set("Write", trigger_value=True)
                wait_for(visitor)
                self.batches += 1

    def lost(self) -> int:
        """An answer that was on its way at the kill may have replaced the acknowledged one."""
        seats = {token: answering.seat(self.code, token) for token, _, _ in self.acknowledged}
        stored = {
            (token, *key): answer.text
            for token, seat in seats.items()
            if seat
            for key, answer in seat.answers().items()
        }
        return sum(
            stored.get(key) not in (text, self.sent[key]) for key, text in self.acknowledged.items()
        )


def wait_for(visitor: Visitor) -> None:
    while visitor.shows("progress") or any("hourglass" in str(e) for _, e in visitor.elements):
        time.sleep(0.5)
        visitor.rerun()


def prepare(address: str) -> None:
    """As the teacher does before the lesson."""
    with closing(Visitor(address)) as visitor:
        for page in (*PAGES, "continuations"):
            visitor.open(page)
            wait_for(visitor)


def main(pupils: int = 30, seconds: int = 90) -> None:
    port, rules = free_port(), classroom.class_rules()
    lesson = Lesson(f"http://127.0.0.1:{port}", teaching.open_workshop())
    command = [*SERVE, "--classroom", "--port", str(port)]
    classroom.change_class_rules(writing=classroom.FREE, seconds_between_tries=0)
    try:
        with ThreadPoolExecutor(pupils + 1) as pool, server(command, port, {}) as process:
            prepare(lesson.address)
            time.sleep(20)  # until the map maker has loaded
            (usage := psutil.Process(process.pid)).cpu_percent()
            work = [pool.submit(lesson.writer)]
            work += [pool.submit(lesson.pupil, number) for number in range(pupils)]
            time.sleep(seconds)
            cores = usage.cpu_percent() / 100
            process.kill()
            lesson.over.set()
        for each in work:
            each.result()
        lost = lesson.lost()
    finally:
        classroom.change_class_rules(**asdict(rules))
        api.delete_workshop(lesson.code)
    print(f"{pupils} pupils for {seconds} s; {lesson.batches} batches of 15 texts were written")
    print(f"{'':12} {'count':>6} {'median':>7} {'95%':>6} {'worst':>6} {'within 1 s':>11}")
    every = [each for times in lesson.seconds.values() for each in times]
    for kind, times in {**lesson.seconds, "all": every}.items():
        middle, high, worst = np.quantile(times, [0.5, 0.95, 1])
        quick = np.mean(np.array(times) < 1)
        print(f"{kind:12} {len(times):6} {middle:7.2f} {high:6.2f} {worst:6.2f} {quick:11.1%}")
    print(f"The dashboard's process used {cores:.2f} cores.")
    print(f"After kill -9, {lost} of {len(lesson.acknowledged)} acknowledged answers are lost.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
