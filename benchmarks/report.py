"""Markdown tables."""

from statistics import median

ROUNDS = 3


def medians(subjects, measure):
    """The subjects take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: measure(one) for name, one in subjects.items()} for _ in range(ROUNDS)]
    return {
        name: [median(column) for column in zip(*(one[name] for one in rounds), strict=True)]
        for name in subjects
    }


def shown(value):
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.3g}"


def table(heads, rows):
    lines = [heads, ["---"] * len(heads), *([name, *values] for name, values in rows.items())]
    print("".join(f"| {' | '.join(map(shown, line))} |\n" for line in lines), flush=True)


class Targets:
    def __init__(self):
        self.rows = {}

    def at_least(self, what, value, bound):
        self.rows[what] = [value, f"at least {bound}", "met" if value >= bound else "missed"]

    def at_most(self, what, value, bound):
        self.rows[what] = [value, f"at most {bound}", "met" if value <= bound else "missed"]
