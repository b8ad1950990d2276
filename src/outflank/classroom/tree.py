"""A search tree, drawn as text or as a picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import count

from outflank.rules import Move

_COLUMN, _ROW = 150, 26  # Pixels.


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    """A move (None at the root), what the search made of it, and the replies.

    `print` draws it, and so does a notebook. A move that is `cut` was never looked at.
    """

    move: Move | None
    note: str
    children: tuple["Tree", ...] = ()
    cut: bool = False

    def __iter__(self) -> Iterator["Tree"]:
        """Every node, each before its children."""
        yield self
        for child in self.children:
            yield from child

    def __repr__(self) -> str:
        lines = [self._label()]
        for child in self.children:
            first, rest = ("`- ", "   ") if child is self.children[-1] else ("|- ", "|  ")
            head, *tail = repr(child).splitlines()
            lines += [first + head, *(rest + line for line in tail)]
        return "\n".join(lines)

    def svg(self) -> str:
        """A picture with the root on the left, and the cut-offs dashed in red."""
        rows, shapes, columns = count(), [], 0

        def draw(node: Tree, column: int) -> float:
            nonlocal columns
            columns = max(columns, column + 1)
            heights = [draw(child, column + 1) for child in node.children]
            y = (heights[0] + heights[-1]) / 2 if heights else _ROW * (next(rows) + 0.5)
            x = _COLUMN * column + 4
            for child, to in zip(node.children, heights, strict=True):
                shapes.append(f'<path d="M{x + 116} {y}L{x + _COLUMN} {to}" {child._stroke()}/>')
            shapes.append(
                f'<rect x="{x}" y="{y - 10}" width="116" height="20" rx="5" {node._stroke()}/>'
                f'<text x="{x + 58}" y="{y + 4}" fill="#141414">{escape(node._label())}</text>'
            )
            return y

        draw(self, 0)
        width, height = _COLUMN * columns - 26, _ROW * next(rows)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
            f'height="{height}" font-family="sans-serif" font-size="12" text-anchor="middle" '
            f'fill="none"><title>Search tree</title>'
            f'<rect width="100%" height="100%" fill="#f6f4ee"/>{"".join(shapes)}</svg>'
        )

    _repr_svg_ = svg

    def _label(self) -> str:
        return f"{self.move or 'root'} {self.note}"

    def _stroke(self) -> str:
        return 'stroke="#e5484d" stroke-dasharray="4 3"' if self.cut else 'stroke="#2e8555"'
