"""Train a first-sight net, and write it to templates/.

    uv run --with torch --with onnx python -m tools.training finder
    uv run --with torch --with onnx python -m tools.training namer

A stopped run goes on from its last checkpoint in build/.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from assistant.vision.nets import as_input
from tools.training import debian_decks
from tools.training.chance import Chance
from tools.training.lessons import Lesson, finding_lessons, naming_lessons
from tools.training.models import Finder, Namer
from tools.training.muon import Muon

DRAWN_SHARE = 0.8  # the rest are Debian's decks, which are few enough to be learned by heart
DECAY = 0.03
MASTERED = 0.005  # a lesson with less loss has nothing left to teach
DRILL = 0.8  # of the steps dwell on hard lessons. The rest show how rare those are.
CHECKPOINT_STEPS = 500


@dataclass(frozen=True)
class Course:
    model: type[Finder] | type[Namer]
    lessons: Callable[[Chance, Sequence[str], float], list[Lesson]]
    steps: int
    rate: float  # at the start; it falls evenly to nothing
    batch: int
    pool: int  # lessons kept at hand
    reuse: int  # how often each is seen, on average: drawing one takes time too


COURSES = {
    "finder": Course(
        Finder, finding_lessons, steps=8_000, rate=3e-3, batch=12, pool=4_000, reuse=3
    ),
    "namer": Course(
        Namer, naming_lessons, steps=18_500, rate=1.6e-3, batch=64, pool=30_000, reuse=2
    ),
}


def tensors(lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    pictures = torch.from_numpy(as_input([picture for picture, _ in lessons]))
    answers = torch.from_numpy(np.stack([answer for _, answer in lessons])).float()
    return pictures.contiguous(memory_format=torch.channels_last), answers


class Pool:
    """Lessons at hand. New ones push out the oldest, and the mastered ones leave early."""

    def __init__(self, course: Course, chance: Chance) -> None:
        self.course, self.chance = course, chance
        self.lessons: list[Lesson] = []
        self.owed = course.pool / 8

    def draw(self) -> list[Lesson]:
        self.owed += self.course.batch / self.course.reuse
        while self.owed > 0:
            fresh = self.course.lessons(self.chance, debian_decks.TRAINING, DRAWN_SHARE)
            self.lessons += fresh
            self.owed -= len(fresh)
        del self.lessons[: -self.course.pool]
        return self.chance.sample(self.lessons, self.course.batch)

    def retire(self, lessons: list[Lesson], losses: Tensor) -> None:
        mastered = {id(x) for x, loss in zip(lessons, losses, strict=True) if loss < MASTERED}
        self.lessons = [lesson for lesson in self.lessons if id(lesson) not in mastered]


def in_changing_light(pictures: Tensor) -> Tensor:
    count = len(pictures)
    gain = 1 + 0.12 * torch.randn(count, 1, 1, 1) + 0.04 * torch.randn(count, 3, 1, 1)
    return pictures * gain + 0.08 * torch.randn(count, 1, 1, 1)


def validation_loss(model: Finder | Namer, lessons: list[Lesson]) -> float:
    model.eval()
    with torch.no_grad():
        parts = (tensors(lessons[start : start + 64]) for start in range(0, len(lessons) - 63, 64))
        losses = [float(model.loss(model(pictures), answers).mean()) for pictures, answers in parts]
    model.train()
    return sum(losses) / len(losses)


def export(model: Finder | Namer, example: Tensor, file: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"}
    torch.onnx.export(
        model, example[:1], file, input_names=["in"], dynamic_axes={"in": free}, dynamo=False
    )


def train(name: str, seed: int) -> None:
    course, checkpoint = COURSES[name], Path(f"build/{name}-{seed}.pt")
    torch.manual_seed(seed)
    model = course.model().to(memory_format=torch.channels_last)
    head = {id(weight) for weight in model.head[-2:].parameters()}
    kernels = [w for w in model.parameters() if w.ndim == 4 and id(w) not in head]
    others = [w for w in model.parameters() if w.ndim < 4 or id(w) in head]
    muon, adam = Muon(kernels, DECAY), torch.optim.AdamW(others, weight_decay=DECAY, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights = torch.load(checkpoint)
        model.load_state_dict(weights)
    unseen = [x for n in range(40) for x in course.lessons(Chance(n), debian_decks.VALIDATION, 0)]
    began, total = time.monotonic(), 0.0
    pool = Pool(course, Chance(f"{seed} {done}"))
    for step in range(done + 1, course.steps + 1):
        pictures, answers = tensors(lessons := pool.draw())
        rate = course.rate * min((step - done) / 100, 1 - (step - 1) / course.steps)
        adam.param_groups[0]["lr"] = rate
        losses = model.loss(model(in_changing_light(pictures)), answers)
        if step < DRILL * course.steps:
            pool.retire(lessons, losses.detach())
        loss = losses.mean()
        model.zero_grad()
        loss.backward()
        muon.step(rate)
        adam.step()
        total += loss.item()
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, model.state_dict()), checkpoint)
            export(
                model,
                pictures,
                Path("templates" if step == course.steps else "build", f"{name}.onnx"),
            )
            print(
                f"step {step}, {time.monotonic() - began:.0f} s:"
                f" loss {total / CHECKPOINT_STEPS:.3f},"
                f" on decks kept aside {validation_loss(model, unseen):.3f}",
                flush=True,
            )
            total = 0.0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("net", choices=COURSES)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    train(options.net, options.seed)
