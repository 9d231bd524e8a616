"""What a measurement yields, and the table of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    target: str
    measured: str
    met: bool


def amount(value: float, unit: str) -> str:
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()


def measured(value: float, unit: str, detail: str) -> str:
    return amount(value, unit) + (f" ({detail})" if detail else "")


def at_most(what: str, target: float, value: float, unit: str, detail: str = "") -> Figure:
    return Figure(what, f"≤ {amount(target, unit)}", measured(value, unit, detail), value <= target)


def at_least(what: str, target: float, value: float, unit: str, detail: str = "") -> Figure:
    return Figure(what, f"≥ {amount(target, unit)}", measured(value, unit, detail), value >= target)


def tenfold(what: str, small: float, large: float, unit: str) -> Figure:
    """The cost of ten times the load, which should be at most about ten times as much."""
    return at_most(
        what, 11, large / small, "times", f"{amount(small, '')} to {amount(large, unit)}"
    )


def table(figures: list[Figure]) -> str:
    """In Markdown, as docs/performance.md has it."""
    rows = [("Figure", "Target", "Measured", "Result")]
    rows += [(f.what, f.target, f.measured, "met" if f.met else "missed") for f in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" | ".join(map(str.ljust, row, widths)) for row in rows]
    lines.insert(1, " | ".join("-" * width for width in widths))
    return "\n".join(f"| {line} |" for line in lines)
