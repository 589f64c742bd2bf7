"""One net's training, from its seed to its file."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.utils import parametrize

from tools.training import debian_decks
from tools.training.chance import Chance, Level
from tools.training.lessons import Lesson, finding_lessons, naming_lessons
from tools.training.models import Finder, Namer
from tools.training.muon import Muon

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
DRAWN_SHARE = 0.86  # the rest are Debian's decks, which are few enough to be learned by heart
DECAY = 0.05
WARM_UP_STEPS = 100
COOLING = 0.7  # of a round: over its last steps the rate falls evenly to nothing
HARSH_RATE = 0.5  # of the first round's, so that the second does not undo it
LEAST_KEPT = 0.1  # of the easiest lessons
CHECKPOINT_STEPS = 500
TEST_SCENES = 150


@dataclass(frozen=True)
class Course:
    model: type[Finder] | type[Namer]
    lessons: Callable[[Chance, Sequence[str], float], list[Lesson]]
    steps: int  # of the first round
    harsh_steps: int  # of the second
    rate: float
    batch: int
    pool: int  # lessons kept at hand
    reuse: float  # how often each is seen, on average: drawing one takes time too
    usual_steps: int  # after these, the rare kinds of deck and table join in
    hard: float = 0  # a new lesson with less loss than this is kept only by chance
    is_mirrored: bool = False  # half of the time

    def level_at(self, step: int) -> Level:
        return Level((step > self.usual_steps) + (step > self.steps))

    def rate_at(self, step: int) -> float:
        rate, steps = self.rate, self.steps
        if step > steps:
            step, rate, steps = step - steps, HARSH_RATE * rate, self.harsh_steps
        return rate * min(step / WARM_UP_STEPS, 1, (1 - (step - 1) / steps) / COOLING)


COURSES = {
    "finder": Course(
        Finder, finding_lessons, 14_000, 7_000, 3e-3, 10, 3_000, 3.5, 9_500, is_mirrored=True
    ),
    "namer": Course(
        Namer, naming_lessons, 16_000, 10_000, 2.5e-3, 64, 24_000, 2.5, 5_500, hard=0.25
    ),
}


class Kept(NamedTuple):
    lesson: Lesson
    weight: float  # it stands for the easy lessons that were dropped, so that the odds stay true


class Run:
    """All that a checkpoint holds."""

    def __init__(self, name: str, seed: int) -> None:
        torch.manual_seed(seed)
        self.name, self.chance = name, Chance(f"{name} {seed}")
        self.model = self.course.model().to(DEVICE, memory_format=torch.channels_last)
        weights = dict(self.model.named_parameters())
        kernels = [weights.pop(key) for key in list(weights) if key.endswith(".original")]
        self.muon = Muon(kernels, DECAY)
        self.adam = torch.optim.AdamW(weights.values(), weight_decay=0, fused=True)
        self.pool, self.owed = list[Kept](), self.course.pool / 8
        self.steps = self.lessons_drawn = 0
        self.seconds = 0.0

    @property
    def course(self) -> Course:
        return COURSES[self.name]

    def step(self) -> float:
        """Returns the loss."""
        self.steps += 1
        self.chance.level, rate = self.course.level_at(self.steps), self.course.rate_at(self.steps)
        lessons, weights = zip(*self._batch(), strict=True)
        pictures, answers = _tensors(lessons)
        if self.course.is_mirrored and self.chance.happens(0.5):
            pictures, answers = pictures.flip(3), answers.flip(3)
        losses = self.model.loss(self.model(self._in_changing_light(pictures)), answers)
        total = (losses * torch.tensor(weights, device=DEVICE)).sum()
        self.model.zero_grad()
        (total / len(lessons)).backward()
        self.adam.param_groups[0]["lr"] = rate
        self.muon.step(rate)
        self.adam.step()
        return float(total.item() / sum(weights))

    def losses(self, lessons: list[Lesson]) -> Iterator[tuple[Lesson, float]]:
        for _, group in groupby(sorted(lessons, key=_rows), key=_rows):
            alike = list(group)
            for start in range(0, len(alike), self.course.batch):
                pictures, answers = _tensors(batch := alike[start : start + self.course.batch])
                with torch.no_grad():
                    losses = self.model.loss(self.model(pictures), answers)
                yield from zip(batch, losses.tolist(), strict=True)

    def _batch(self) -> list[Kept]:
        """Of one size of picture."""
        self.owed += self.course.batch / self.course.reuse
        while self.owed > 0:
            fresh = list(self._fresh())
            self.pool += fresh
            self.owed -= len(fresh)
        del self.pool[: -self.course.pool]
        some = self.chance.choices(self.pool, k=20 * self.course.batch)
        alike = [kept for kept in some if _rows(kept.lesson) == _rows(some[0].lesson)]
        return alike[: self.course.batch]

    def _fresh(self) -> Iterator[Kept]:
        """Trying a lesson takes a third as long as learning from it, and most teach nothing."""
        course = self.course
        scenes = (
            course.lessons(self.chance, debian_decks.TRAINING, DRAWN_SHARE) for _ in range(16)
        )
        lessons = [lesson for each in scenes for lesson in each]
        self.lessons_drawn += len(lessons)
        if not course.hard:
            yield from (Kept(lesson, 1) for lesson in lessons)
            return
        for lesson, loss in self.losses(lessons):
            if self.chance.happens(share := min(max(loss / course.hard, LEAST_KEPT), 1)):
                yield Kept(lesson, 1 / share)

    def _in_changing_light(self, pictures: Tensor) -> Tensor:
        noise = self.chance.arrays().standard_normal((5, len(pictures), 1, 1, 1), np.float32)
        gain, lift, *tints = torch.from_numpy(noise).to(DEVICE)
        return pictures * (1 + 0.12 * gain + 0.04 * torch.cat(tints, 1)) + 0.08 * lift


def train(name: str, seed: int) -> None:
    torch.set_flush_denormal(True)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    run, checkpoint = Run(name, seed), Path(f"build/{name}-{seed}.pt")
    if checkpoint.exists():
        _load(run, checkpoint)
    course = run.course
    tests = {
        title: [x for n in range(TEST_SCENES) for x in course.lessons(Chance(n), decks, share)]
        for title, decks, share in (
            ("new drawn decks", debian_decks.TRAINING, 1),
            ("decks kept aside", debian_decks.VALIDATION, 0),
        )
    }
    while run.steps < course.steps + course.harsh_steps:
        began = time.process_time()
        loss = np.mean([run.step() for _ in range(CHECKPOINT_STEPS)])
        run.seconds += time.process_time() - began
        _save(run, checkpoint)
        _export(run, Path(f"build/{name}.onnx"))
        print(f"{name}, step {run.steps}, {run.seconds:.0f} s: loss {loss:.3f}", flush=True)
    _export(run, net := Path(f"templates/{name}.onnx"))
    recipe = {
        "command": f"python -m tools.training --only {name} --seed {seed}",
        "course": {k: v for k, v in vars(course).items() if not callable(v)},
        "lessons drawn": run.lessons_drawn,
        "minutes of one core": round(run.seconds / 60),
        "device": DEVICE,
        "torch": torch.__version__,
        "sha256": hashlib.sha256(net.read_bytes()).hexdigest(),
        "mean loss on": {
            title: round(float(np.mean([loss for _, loss in run.losses(lessons)])), 4)
            for title, lessons in tests.items()
        },
    }
    net.with_suffix(".json").write_text(json.dumps(recipe, indent=2) + "\n", "utf-8")


def _rows(lesson: Lesson) -> int:
    return len(lesson[0])


def _tensors(lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    pictures = torch.from_numpy(np.stack([picture for picture, _ in lessons])).to(DEVICE)
    answers = torch.from_numpy(np.stack([answer for _, answer in lessons])).to(DEVICE)
    return (pictures.permute(0, 3, 1, 2).float() - 128) / 64, answers.float()


def _save(run: Run, file: Path) -> None:
    state = vars(run) | {"model": run.model.state_dict(), "adam": run.adam.state_dict()}
    torch.save(
        state | {"muon": run.muon.momenta}, draft := file.with_suffix(".new"), pickle_protocol=5
    )
    draft.replace(file)


def _load(run: Run, file: Path) -> None:
    state = torch.load(file, DEVICE, weights_only=False)
    run.model.load_state_dict(state.pop("model"))
    run.adam.load_state_dict(state.pop("adam"))
    run.muon.momenta = state.pop("muon")
    vars(run).update(state)


def _export(run: Run, file: Path) -> None:
    """With plain filters."""
    model = run.course.model()
    model.load_state_dict(run.model.state_dict())
    for layer in list(model.modules()):
        if parametrize.is_parametrized(layer):
            parametrize.remove_parametrizations(layer, "weight")
    free = {"in": {0: "batch", 2: "height", 3: "width"}}
    example = torch.zeros(1, 3, 64, 64)
    torch.onnx.export(model, example, file, input_names=["in"], dynamic_axes=free, dynamo=False)
