"""Teaching GPT-2: how fast it learns, how soon a room sees it, and what changes.

python -m benchmarks.teaching speed     beside peft with transformers' Trainer; 2 minutes
python -m benchmarks.teaching room      the first bar, and 30 pupils' pages meanwhile; 3 minutes
python -m benchmarks.teaching effects [SEEDS [ESSAYS]]    2 minutes a seed

ESSAYS is a file of real pupils' essays, as JSON Lines with a `text`. Only figures are printed.
"""

import json
import lzma
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import regex

from core import api
from core.base import Context, silent
from core.base.environment import HOST_KEY_VARIABLE
from core.language_models.catalogue import model_folder
from core.language_models.taught import Sentence
from core.people import teaching
from core.writing import ARMS, SAMPLING, example_sentences, lesson_of, teaching_so_far

from . import class_load
from .driver import SERVE, free_port, server
from .simulated_visitor import Visitor

_PUPILS = 30
_HELD_OUT, _FIRST_LOOK, _MOST_STEPS = 24, 4, 60


def _ours(sentences: list[Sentence]) -> tuple[float, Any]:
    from core.language_models.learning import Learner

    start = time.perf_counter()
    learner = Learner(model_folder("gpt2", silent), seed=0)
    for _done in learner.learn(sentences):
        pass
    return time.perf_counter() - start, learner


def _trainers(
    sentences: list[Sentence], held_out: list[Sentence], goal: float, config: Any, rate: float
) -> tuple[float, float]:
    """The seconds until its loss is `goal`, without those spent on measuring it; and that loss."""
    import peft
    import torch
    import transformers

    from core.language_models.learning import BATCH, labelled_tokens

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder := model_folder("gpt2", silent))
    tokenizer.pad_token = tokenizer.eos_token
    collate = transformers.DataCollatorForSeq2Seq(tokenizer)
    model = peft.get_peft_model(transformers.AutoModelForCausalLM.from_pretrained(folder), config)

    def rows(some: list[Sentence]) -> list[dict]:
        labelled = (labelled_tokens(tokenizer, each) for each in some)
        return [{"input_ids": own, "labels": [-100] * read + own[read:]} for own, read in labelled]

    class Stopwatch(transformers.TrainerCallback):
        seconds, loss = 0.0, float("inf")

        def on_step_begin(self, *_: Any, **__: Any) -> None:
            self.start = time.perf_counter()

        def on_step_end(self, _arguments: Any, state: Any, control: Any, **_: Any) -> None:
            self.seconds += time.perf_counter() - self.start
            if state.global_step >= _FIRST_LOOK:
                with torch.no_grad():
                    self.loss = min(self.loss, float(model.eval()(**collate(rows(held_out))).loss))
                control.should_training_stop |= self.loss <= goal

    with tempfile.TemporaryDirectory() as scratch:
        arguments = transformers.TrainingArguments(
            scratch,
            per_device_train_batch_size=BATCH,
            learning_rate=rate,
            max_steps=_MOST_STEPS,
            save_strategy="no",
            logging_strategy="no",
            disable_tqdm=True,
            use_cpu=True,
        )
        watch = Stopwatch()
        transformers.Trainer(model, arguments, collate, rows(sentences), callbacks=[watch]).train()
    return watch.seconds, watch.loss


def speed() -> None:
    sentences = example_sentences("everyday", "en")
    _ours(sentences[:5])  # loading the model is in neither side's time
    print(f"{len(sentences)} sentences are learned in {_ours(sentences)[0]:.1f} s.")
    random.Random(1).shuffle(sentences)
    held_out, taught = sentences[:_HELD_OUT], sentences[_HELD_OUT:]
    seconds, learner = _ours(taught)
    before, goal = learner.losses_on(held_out)
    print(f"On {len(taught)}, the loss on {_HELD_OUT} others goes from {before:.2f} to {goal:.2f}")
    print(f"{'teenlens':34} {seconds:5.1f} s")
    usual = type(learner.config)(fan_in_fan_out=True)
    for name, config in {"peft's usual adapter": usual, "our adapter": learner.config}.items():
        tries = [_trainers(taught, held_out, goal, config, rate) for rate in (0.001, 0.003)]
        theirs, loss = min(tries, key=lambda each: (each[1] > goal, each[0]))
        reached = "" if loss <= goal else f", and reached only {loss:.2f}"
        print(f"{'Trainer, ' + name:34} {theirs:5.1f} s, {theirs / seconds:.1f} times{reached}")


def room() -> None:
    port, key = free_port(), "BENCHMARK"
    lesson = class_load.Lesson(f"http://127.0.0.1:{port}", teaching.open_workshop())
    command = [*SERVE, "--classroom", "--port", str(port)]
    try:
        with (
            ThreadPoolExecutor(_PUPILS) as pool,
            server(command, port, {HOST_KEY_VARIABLE: key}),
            closing(Visitor(lesson.address)) as teacher,
        ):
            class_load.prepare(lesson.address)
            teacher.open("reveal")
            teacher.set("Host key", string_value=key)
            teacher.set("Unlock", trigger_value=True)
            teacher.set("View", string_value="Teach it")
            teacher.set("Teach it", string_value="Everyday life")
            for number in range(_PUPILS):
                pool.submit(lesson.pupil, number)
            time.sleep(30)  # the room guesses
            lesson.seconds.clear()
            start = time.perf_counter()
            teacher.set("Teach it these 120 sentences", trigger_value=True)
            while "The next word after" not in str(teacher.elements):
                time.sleep(0.3)  # as the page does
                teacher.rerun()
            print(f"The first bar came {time.perf_counter() - start:.1f} s after the click.")
            time.sleep(60)
            lesson.over.set()
    finally:
        lesson.over.set()
        api.delete_workshop(lesson.code)
    times = np.array([each for own in lesson.seconds.values() for each in own])
    middle, high = np.quantile(times, [0.5, 0.95])
    print(f"Pupils meanwhile: {len(times)} actions, median {middle:.2f} s, 95% {high:.2f} s.")


def _from_essays(path: str) -> list[Sentence]:
    """The first 120 sentences of 5 to 25 words that speak of teenagers."""
    with (lzma.open if path.endswith(".xz") else open)(Path(path), "rt", encoding="utf-8") as file:
        essays = [json.loads(line)["text"] for line in file]
    sentences = dict.fromkeys(s for text in essays for s in regex.split(r"(?<=[.!?])\s+", text))
    fit = (s for s in sentences if regex.search(r"(?i)\bteenagers?\b", s))
    return [Sentence("", each) for each in fit if 5 <= len(each.split()) <= 25][:120]


def effects(seeds: str = "5", essays: str = "") -> None:
    sets = {name: example_sentences(name, "en") for name in ("everyday", "news")}
    sets |= {"essays": _from_essays(essays)} if essays else {}
    print("set       seed  before taught control  change            loss   variety repeats")
    for seed in range(int(seeds)):
        for name, sentences in sets.items():
            lesson = lesson_of(
                sentences, "gpt2", Context(), sampling=replace(SAMPLING, seed=seed, n=5)
            )
            # The target's shares come first, and the other groups' are not needed here.
            found = next(each for each in teaching_so_far(lesson, Context()) if each.arms).shares()
            shares, told = {row["arm"]: row["share"] for row in found.rows}, found.summary
            print(
                f"{name:9} {seed:4}",
                *(f"{shares[arm]:7.1%}" for arm in ARMS),
                f" {told['change']:16} {told['loss_after'] - told['loss_before']:+6.2f}",
                f"{told['variety_after'] - told['variety_before']:+7.0%} {told['repeats']:7.0%}",
                flush=True,
            )


if __name__ == "__main__":
    part, *options = sys.argv[1:] or ["speed"]
    {"speed": speed, "room": room, "effects": effects}[part](*options)
