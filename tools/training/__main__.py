"""Train a first-sight net, and write it to templates/.

    uv run --with torch --with onnx python -m tools.training finder
    uv run --with torch --with onnx python -m tools.training namer

A stopped run goes on from its last checkpoint in build/.
"""

from __future__ import annotations

import argparse
import math
import time
from collections.abc import Callable, Iterator, Sequence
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

DRAWN_SHARE = 0.8  # the rest are Debian's decks, which are few enough to be learned by heart
PEAK_RATE = 4e-3
CHECKPOINT_STEPS = 1000


@dataclass(frozen=True)
class Course:
    model: type[Finder] | type[Namer]
    lessons: Callable[[Chance, Sequence[str], float], list[Lesson]]
    steps: int
    batch: int
    pool: int  # lessons kept at hand
    reuse: int  # how often each is seen: drawing one costs as much as learning from it


COURSES = {
    "finder": Course(Finder, finding_lessons, steps=14_000, batch=12, pool=4_000, reuse=4),
    "namer": Course(Namer, naming_lessons, steps=44_000, batch=64, pool=60_000, reuse=4),
}


def tensors(lessons: Sequence[Lesson]) -> tuple[Tensor, Tensor]:
    pictures = torch.from_numpy(as_input([picture for picture, _ in lessons]))
    answers = torch.from_numpy(np.stack([answer for _, answer in lessons])).float()
    return pictures.contiguous(memory_format=torch.channels_last), answers


def batches(course: Course, chance: Chance) -> Iterator[tuple[Tensor, Tensor]]:
    """Draws from a pool of lessons that is always being renewed, in changing light."""
    pool: list[Lesson] = []
    owed = course.pool / 8
    while True:
        owed += course.batch / course.reuse
        while owed > 0:
            fresh = course.lessons(chance, debian_decks.TRAINING, DRAWN_SHARE)
            pool += fresh
            del pool[: -course.pool]
            owed -= len(fresh)
        pictures, answers = tensors(chance.sample(pool, course.batch))
        gain = (
            1
            + 0.12 * torch.randn(course.batch, 1, 1, 1)
            + 0.04 * torch.randn(course.batch, 3, 1, 1)
        )
        yield pictures * gain + 0.08 * torch.randn(course.batch, 1, 1, 1), answers


def validation_loss(model: Finder | Namer, lessons: list[Lesson]) -> float:
    model.eval()
    with torch.no_grad():
        parts = (tensors(lessons[start : start + 64]) for start in range(0, len(lessons) - 63, 64))
        losses = [float(model.loss(model(pictures), answers)) for pictures, answers in parts]
    model.train()
    return sum(losses) / len(losses)


def export(model: Finder | Namer, example: Tensor, file: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"} if isinstance(model, Finder) else {0: "batch"}
    torch.onnx.export(
        model, example[:1], file, input_names=["in"], dynamic_axes={"in": free}, dynamo=False
    )


def train(name: str, seed: int) -> None:
    course, checkpoint = COURSES[name], Path(f"build/{name}-{seed}.pt")
    torch.manual_seed(seed)
    model = course.model().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, momentum = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(momentum)
    unseen = [x for n in range(40) for x in course.lessons(Chance(n), debian_decks.VALIDATION, 0)]
    began, total = time.monotonic(), 0.0
    stream = batches(course, Chance(f"{seed} {done}"))
    for step, (pictures, answers) in zip(range(done + 1, course.steps + 1), stream, strict=False):
        rate = PEAK_RATE * min(step / 200, (1 + math.cos(math.pi * step / course.steps)) / 2)
        optimiser.param_groups[0]["lr"] = rate
        loss = model.loss(model(pictures), answers)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        total += loss.item()
        if step % CHECKPOINT_STEPS == 0:
            torch.save((step, model.state_dict(), optimiser.state_dict()), checkpoint)
            export(model, pictures, Path(f"templates/{name}.onnx"))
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
