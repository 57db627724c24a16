"""A rectangle of cells on a lattice."""

from dataclasses import dataclass

from demine.screenshots.lattice import Region
from demine.screenshots.pixels import Array, Axis, Picture
from demine.screenshots.reading import Side


@dataclass(frozen=True)
class Frame:
    x: Axis
    y: Axis
    columns: range
    rows: range

    @property
    def region(self) -> Region:
        columns, rows = self.columns, self.rows
        return self.x.at(columns.start), self.y.at(rows.start), self.x.at(columns.stop), self.y.at(rows.stop)

    def patches(self, picture: Picture) -> Array:
        return picture.cells(self.x, self.y, self.columns, self.rows)

    def moved(self, side: Side, lines: int) -> "Frame":
        """With one side this many lines farther out."""
        left, top, right, bottom = (lines * (side is each) for each in Side)
        columns = range(self.columns.start - left, self.columns.stop + right)
        return Frame(self.x, self.y, columns, range(self.rows.start - top, self.rows.stop + bottom))

    def beyond(self, side: Side) -> "Frame":
        """The line of cells next to a side."""
        depth = len(self.columns if side.is_upright else self.rows)
        return self.moved(side, 1).moved(side.opposite, -depth)

    def room(self, side: Side, picture: Picture) -> float:
        """How many cells would fit between a side and the picture's edge."""
        left, top, right, bottom = self.region
        pixels = dict(zip(Side, (left, top, picture.width - right, picture.height - bottom), strict=True))
        return pixels[side] / (self.x if side.is_upright else self.y).pitch

    def overlaps(self, region: Region) -> bool:
        mine = self.region
        return region[0] < mine[2] and mine[0] < region[2] and region[1] < mine[3] and mine[1] < region[3]

    def shares_lattice(self, other: "Frame") -> bool:
        left, top, right, bottom = other.region
        lines = [
            (at - axis.origin) / axis.pitch
            for axis, ends in ((self.x, (left, right)), (self.y, (top, bottom)))
            for at in ends
        ]
        return abs(self.x.pitch / other.x.pitch - 1) < 0.05 and all(
            abs(each - round(each)) < 0.2 for each in lines
        )
