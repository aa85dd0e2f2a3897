"""What real hands get from the canvas: strokes, inks, strays and reach, through the real scenes."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.air_visitor import AirVisitor, is_flat, new_visit, shapes_of
from benchmarks.figure import Figure
from inkbeat.canvas.ink_sheet import CHOICE_EVIDENCE, InkSheet
from inkbeat.simulation.harness import Harness, open_harness

UNSEEN_PEOPLE = (5, 6, 7, 8)
"""The brush's constants were chosen on the first four."""
SPEEDS = {"own speed": 1.0, "quarter speed": 0.25}
BRUSH_WIDTH = 60
"""Ink counts as added or missing when it is further than this, in units, from where it belongs."""
CHILD_REACH_MM = np.array([-100, 130, -60]), np.array([100, 230, 20])
MAX_TRIES = 40
SETTINGS = {"visit.mode": "canvas"}


def measure(scratch: Path) -> Iterator[Figure]:
    with open_harness(scratch, size_px=(320, 180), settings=SETTINGS, scene="canvas") as harness:
        for name, speed in SPEEDS.items():
            for part in (first_strokes, shapes, inks, strays):
                for figure in part(harness, UNSEEN_PEOPLE, speed):
                    yield figure._replace(name=f"{figure.name}, {name}")
        yield from reach(harness)
        yield from fresh_sheet(harness)
    settings = SETTINGS | {"canvas.style": "panels"}
    with open_harness(scratch, size_px=(320, 180), settings=settings, scene="canvas") as harness:
        for name, speed in SPEEDS.items():
            for figure in strays(harness, UNSEEN_PEOPLE, speed):
                yield figure._replace(name=f"Panels: {figure.name}, {name}")


def flat_shapes(person: int) -> list[np.ndarray]:
    return [shape for name, shape in shapes_of(person).items() if is_flat(name)]


def first_strokes(harness: Harness, people: Sequence[int], speed: float) -> Iterator[Figure]:
    """The hand comes in and draws shape after shape, and never waits for anything."""
    times_s, loaded_s = [], []
    for person, first in product(people, range(0, 15, 2)):
        visitor, began_s = new_visit(harness, 100 * person + first, speed), {}
        start_s, ready_s = harness.now_s, []

        def note_strokes(visitor=visitor, began_s=began_s, ready_s=ready_s):
            if visitor.is_ready():
                ready_s.append(harness.now_s)
            for builder in visitor.sheet.drawing:
                began_s.setdefault(builder.stroke.seed, harness.now_s)

        visitor.on_frame = note_strokes
        for number, shape in enumerate(flat_shapes(person)[first : first + 3]):
            (visitor.move if number else visitor.arrive)(shape[0, 1:])
            visitor.trace(shape)
            if visitor.sheet.has_ink:
                break
        visitor.rest(2.2)
        kept_s = [began_s[stroke.seed] for stroke in visitor.sheet.shown()]
        times_s.append(min(kept_s, default=np.inf) - start_s)
        loaded_s.append(min(ready_s, default=np.inf) - start_s)
    name = f"A first stroke within 5 s, nothing read (median {np.median(times_s):.1f} s)"
    yield Figure(name, 100 * np.mean(np.array(times_s) <= 5), "%")
    # Many recordings begin with a still hand, which at quarter speed waits for seconds.
    yield Figure("The brush is loaded within 5 s", 100 * np.mean(np.array(loaded_s) <= 5), "%")


def shapes(harness: Harness, people: Sequence[int], speed: float) -> Iterator[Figure]:
    """The hand rests for ink, draws a shape, and rests again. It never chooses."""
    whole, flat, on_sheet, mistaken = [], [], [], 0.0
    for person in people:
        visitor = new_visit(harness, person, speed)
        for name, shape in shapes_of(person).items():
            path, added = painted(visitor, shape)
            flat.append(is_flat(name))
            inside = on_picture(harness, path)
            on_sheet.append(len(inside) == len(path))
            whole.append(len(added) == 1 and np.mean(gaps(inside, ink_places(added)) < 30) >= 0.9)
        mistaken += visitor.sheet.brushes[0].evidence / CHOICE_EVIDENCE
    label = "One stroke that covers nine tenths of the shape on the sheet"
    yield Figure(f"{label}, flat shapes", 100 * np.mean(whole, where=flat), "%", "≥ 90")
    yield Figure(f"{label}, all shapes", 100 * np.mean(whole), "%", "≥ 90")
    yield Figure("Flat shapes wholly on the sheet", 100 * np.mean(on_sheet, where=flat), "%")
    yield Figure("Shapes taken for a choice of ink", 100 * mistaken / len(whole), "%")


def on_picture(harness: Harness, path: np.ndarray) -> np.ndarray:
    return path[[harness.context.area.contains(at.real, at.imag) for at in path]]


def painted(visitor: AirVisitor, shape: np.ndarray):
    """Paint a shape. Return its path on the picture, evenly spaced, and the strokes it left."""
    before, path = {stroke.seed for stroke in visitor.sheet.shown()}, []
    visitor.begin_at(shape[0, 1:])
    visitor.on_frame = lambda: path.append(visitor.place)
    visitor.trace(shape)
    visitor.on_frame = lambda: None
    visitor.rest(3, lambda: not visitor.sheet.drawing)
    visitor.rest(0.3)
    along = np.append(0, np.abs(np.diff(path)).cumsum())
    even = np.interp(np.arange(0, along[-1], 5), along, path)
    return even, [stroke for stroke in visitor.sheet.shown() if stroke.seed not in before]


def inks(harness: Harness, people: Sequence[int], speed: float) -> Iterator[Figure]:
    """From coming to rest, with a taste for another ink already learned. Only shapes are slowed."""
    times_s, kept = [], []
    for person in people:
        visitor, drawn = new_visit(harness, person), flat_shapes(person)
        for ink in visitor.rng.sample(range(10), 10):
            for _ in range(3):
                visitor.sheet.brushes[0].choose((ink + 5) % 10)
            visitor.speed = 1.0
            (visitor.move if harness.context.pointers else visitor.arrive)(drawn[ink][0, 1:])
            start_s = harness.now_s
            is_taken = visitor.take(ink.__eq__, ink) and visitor.sheet.brushes[0].ink == ink
            times_s.append(harness.now_s - start_s if is_taken else np.inf)
            visitor.speed = speed
            visitor.paint(drawn[ink + 1])
            kept.append([stroke.ink for stroke in painted(visitor, drawn[ink + 2])[1]][:1] == [ink])
    name = f"Any ink within 3 s (median {np.median(times_s):.1f} s, slowest {max(times_s):.1f} s)"
    yield Figure(name, 100 * np.mean(np.array(times_s) <= 3), "%")
    yield Figure("The second shape after that has the ink too", 100 * np.mean(kept), "%")


def strays(harness: Harness, people: Sequence[int], speed: float) -> Iterator[Figure]:
    """After a shape, the hand leaves or presses a control: at once, after a rest, or reloaded."""
    clean: dict[str, list[tuple[bool, bool]]] = {}
    for person, when in product(people, ("at once", "after a rest", "with a loaded brush")):
        for number, shape in list(enumerate(flat_shapes(person)))[person % 2 :: 2]:
            visitor = new_visit(harness, 100 * person + number, speed)
            visitor.arrive(shape[0, 1:])
            clean.setdefault("Arriving", []).append((not visitor.sheet.has_ink, True))
            visitor.begin_at(shape[0, 1:])
            visitor.trace(shape)
            sheet, visitor.speed = visitor.sheet, 1.0
            if when != "at once":
                visitor.rest(3, lambda sheet=sheet: not getattr(sheet, "drawing", ()))
                visitor.rest(0.8)
            before = sheet_places(sheet)
            if when == "with a loaded brush" and isinstance(sheet, InkSheet):
                visitor.aim(visitor.place + 0.4 * (960 + 540j - visitor.place) + 90)
                visitor.rest(1.2)
            goal = ("leave", "idea", "leave", "finish", "palette")[(number // 2 + person) % 5]
            if goal == "leave":
                visitor.leave()
            elif goal == "palette" and isinstance(sheet, InkSheet):
                visitor.aim(harness.scene.activity.pens.layout.swatch(number % 10))
                visitor.rest(4, lambda sheet=sheet: sheet.brushes[0].chosen is not None)
            else:
                visitor.press("finish" if goal == "finish" and sheet.has_ink else "idea")
            after = sheet_places(sheet)
            name = f"{'Leaving' if goal == 'leave' else 'Reaching for a control'} {when}"
            verdict = [
                np.all(gaps(*pair) <= BRUSH_WIDTH) for pair in ((after, before), (before, after))
            ]
            clean.setdefault(name, []).append(tuple(verdict))
    for name, cases in sorted(clean.items()):
        added, removed = len(cases) - np.sum(cases, axis=0)
        label = f"{name}: clean ({added} of {len(cases)} add ink, {removed} remove some)"
        yield Figure(label, 100 * np.mean(np.all(cases, axis=1)), "%", "= 100")


def reach(harness: Harness) -> Iterator[Figure]:
    """A fingertip that stays within 20 by 10 cm tries for each corner and then for each control."""
    for who, size in (("A child", 0.72), ("A seated adult", 1.0)):
        visitor, reached = new_visit(harness, 1, size=size), []
        visitor.limits_mm, visitor.tip_mm = CHILD_REACH_MM, np.array([0, 180, -20.0])
        visitor.rest(0.2)
        while reached[-4:] != [True] * 4 and len(reached) < MAX_TRIES:
            corner = (0, 1920, 1920 + 1080j, 1080j)[len(reached) % 4]
            visitor.aim(corner + 0.1 * (corner - 960 - 540j))
            reached.append(visitor.rest(1.5, partial(is_near, harness, corner)))
        label = f"{who}: corners reached in a row, after {len(reached)} reaches in all"
        yield Figure(label, sum(reached[-4:]), "", "= 4")
        done = []
        for name in (0, 9, "idea", "undo", "redo", "clear", "undo", "finish"):
            if not hasattr(harness.scene, "sheet"):  # A reach that fell short rested on Finish.
                visitor.rest(30, lambda: harness.context.controls.buttons)
                visitor.press("keep")
            visitor.aim(700 + 500j)
            visitor.rest(0.7)
            if isinstance(name, int):
                visitor.aim(1100 + 800j)
                visitor.aim(1300 + 400j)
                visitor.rest(2)
                done.append(visitor.take(lambda ink: False, name))
            else:
                listed = [button.name for button in harness.context.controls.buttons]
                done.append(name in listed and visitor.press(name))
        yield Figure(f"{who}: controls pressed, of {len(done)}", sum(done), "", f"= {len(done)}")


def is_near(harness: Harness, place: complex) -> bool:
    places = (complex(*harness.context.area.at(p.x, p.y)) for p in harness.context.pointers)
    return any(abs(at - place) < BRUSH_WIDTH for at in places)


def fresh_sheet(harness: Harness) -> Iterator[Figure]:
    visitor, shape = new_visit(harness, 1), shapes_of(UNSEEN_PEOPLE[0])["circle"]
    visitor.paint(shape)
    visitor.leave()
    harness.wait(1)
    start_s, buttons = harness.now_s, lambda: harness.context.controls.buttons
    visitor.tip_mm = shape[0, 1:]
    visitor.rest(5, lambda: "fresh" in [button.name for button in buttons()])
    yield Figure("From the next hand to the offer of a fresh sheet", harness.now_s - start_s, "s")


def ink_places(strokes) -> np.ndarray:
    return np.array([complex(point.x, point.y) for stroke in strokes for point in stroke.points])


def sheet_places(sheet) -> np.ndarray:
    """On panels, a single one that is added or removed counts."""
    if isinstance(sheet, InkSheet):
        return ink_places(sheet.shown())
    return np.array([2 * BRUSH_WIDTH * complex(*panel) for panel in sheet.visible])


def gaps(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return the distance from each place to the nearest of the others."""
    return np.abs(places[:, None] - others).min(axis=1, initial=np.inf)
