"""Backdrops for collages, as SVG. They hold only furniture and landscape, which no trait depends on."""

from collections.abc import Callable
from random import Random

from cueforge.schemas.records.catalog import Backdrop

WIDTH, HEIGHT = 768, 576
HORIZON = 380
INDOORS = ("room", "living room", "kitchen", "study", "bedroom", "bathroom", "hallway", "table")

_WALLS = ("#f3e9d8", "#dfeae4", "#e3e8f2", "#f4e3de", "#ece6f1", "#f1eed6", "#e9e5df")
_WOODS = ("#c99f6e", "#b98a5e", "#d8b98c", "#a98262")
_FABRICS = ("#8fa9b8", "#c39a94", "#9bb39a", "#c9b585", "#a79bb8", "#b0aca6")
# Each lighting: the sky's top and bottom colours, and the colour and opacity of an overlay on the backdrop.
_LIGHTS = (
    ("#8ec9f0", "#e3f3fc", "#ffffff", 0.0),
    ("#a9d3ee", "#fff1cf", "#ffe9a8", 0.10),
    ("#b9c4cf", "#e8ecef", "#8d99a6", 0.10),
    ("#8f9fd1", "#ffc9a0", "#ff9d5c", 0.13),
)
_LINE = 'stroke="#5d544c" stroke-width="2" stroke-linejoin="round"'


def rect(x: float, y: float, width: float, height: float, fill: str, radius: float = 3, line: bool = True) -> str:
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"'
    return f'<rect {box} fill="{fill}" {_LINE if line else ""}/>'


def oval(x: float, y: float, radius_x: float, radius_y: float, fill: str, opacity: float = 1) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{radius_x}" ry="{radius_y}" fill="{fill}" opacity="{opacity}"/>'


def _polygon(fill: str, *points: tuple[float, float]) -> str:
    return f'<polygon points="{" ".join(f"{x},{y}" for x, y in points)}" fill="{fill}" {_LINE}/>'


def table(centre: float, top: float, width: float, foot: float, wood: str) -> str:
    left = centre - width / 2
    legs = rect(left + 10, top, 12, foot - top, wood) + rect(left + width - 22, top, 12, foot - top, wood)
    return oval(centre, foot, width / 2, 7, "#000", 0.12) + legs + rect(left, top, width, 14, wood)


class Scene:
    """The backdrop of one place, with random lighting and colours. Half of all scenes are mirrored."""

    def __init__(self, place: Backdrop, rng: Random) -> None:
        self._place = place
        self._rng = rng
        self.wood = rng.choice(_WOODS)
        self.fabric, self._accent = rng.sample(_FABRICS, 2)
        self._light = rng.choice(_LIGHTS)

    def backdrop(self) -> str:
        high, low, overlay_colour, overlay_opacity = self._light
        sky = (
            f'<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{high}"/>'
            f'<stop offset="1" stop-color="{low}"/></linearGradient>'
        )
        painters: dict[Backdrop, Callable[[], str]] = {
            "room": self._plain_room,
            "living room": self._living_room,
            "kitchen": self._kitchen,
            "study": self._study,
            "bedroom": self._bedroom,
            "bathroom": self._bathroom,
            "hallway": self._hallway,
            "table": self._dining_corner,
            "field": self._field,
            "garden": self._garden,
            "park": self._park,
            "street": self._street,
            "beach": self._beach,
        }
        mirror = f'transform="translate({WIDTH}) scale(-1 1)"' if self._rng.random() < 0.5 else ""
        overlay = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{overlay_colour}" opacity="{overlay_opacity}"/>'
        return f"<defs>{sky}</defs><g {mirror}>{painters[self._place]()}</g>{overlay}"

    def _room(self, tiled: bool = False) -> str:
        rng = self._rng
        parts = [rect(0, 0, WIDTH, HORIZON, rng.choice(_WALLS), 0, False)]
        if rng.random() < 0.4:
            parts += [
                f'<rect x="{x}" width="22" height="{HORIZON}" fill="#fff" opacity=".3"/>' for x in range(0, WIDTH, 52)
            ]
        floor = "#dcd8d0" if tiled else rng.choice(("#e2cba6", "#d9bf9c"))
        parts.append(rect(0, HORIZON, WIDTH, HEIGHT, floor, 0, False))
        seams = [f"M{x} {HORIZON}L{2 * x - WIDTH / 2} {HEIGHT}" for x in range(0, WIDTH + 1, 64)]
        seams += [f"M0 {HORIZON + y}H{WIDTH}" for y in (36, 84, 146) if tiled]
        parts.append(f'<path d="{"".join(seams)}" stroke="#000" opacity=".09" stroke-width="2"/>')
        return "".join(parts) + rect(-4, HORIZON - 12, WIDTH + 8, 12, "#faf7f2", 0)

    def _window(self, x: float, y: float = 50) -> str:
        panes = rect(x, y, 150, 150, "#faf7f2") + rect(x + 8, y + 8, 134, 134, "url(#sky)")
        panes += rect(x + 72, y + 8, 6, 134, "#faf7f2", 0) + rect(x + 8, y + 72, 134, 6, "#faf7f2", 0)
        if self._rng.random() < 0.6:
            panes += "".join(rect(x + shift, y - 12, 32, 180, self._accent, 6) for shift in (-20, 138))
        return panes

    def _frames(self, x: float, y: float) -> str:
        parts = []
        for index in range(self._rng.randint(1, 2)):
            left, top = x + 92 * index, y + self._rng.randint(-12, 12)
            parts += [rect(left, top, 76, 92, self.wood), rect(left + 7, top + 7, 62, 78, "#faf7f2", 1)]
            parts += [
                rect(left + 15 + 16 * bar, top + 18 + self._rng.randint(0, 22), 13, 34, colour, 1, False)
                for bar, colour in enumerate(self._rng.sample(_FABRICS, 3))
            ]
        return "".join(parts)

    def _lamp(self, x: float) -> str:
        glow = oval(x, 215, 62, 62, "#fff3b8", 0.45)
        stem = rect(x - 3, 230, 6, 168, "#7b7269") + rect(x - 24, 394, 48, 8, "#7b7269")
        return glow + stem + _polygon("#fbeec1", (x - 20, 186), (x + 20, 186), (x + 34, 238), (x - 34, 238))

    def _plain_room(self) -> str:
        return self._room() + self._window(self._rng.randint(60, 200)) + self._frames(500, 80)

    def _bathroom(self) -> str:
        grout = "".join(f"M{x} 170V368" for x in range(0, WIDTH, 48)) + "".join(
            f"M0 {y}H{WIDTH}" for y in range(170, 368, 48)
        )
        tiles = rect(0, 170, WIDTH, 198, "#eef4f5", 0, False) + f'<path d="{grout}" stroke="#c9d6d9" stroke-width="2"/>'
        mirror = rect(130, 60, 130, 150, self.wood, 12) + rect(138, 68, 114, 134, "#dcecf2", 8)
        basin = (
            rect(176, 296, 38, 102, "#fff", 6) + rect(124, 266, 142, 36, "#fff", 14) + rect(190, 244, 10, 22, "#bbb")
        )
        tub = rect(400, 306, 320, 92, "#fff", 22) + rect(390, 298, 340, 14, "#fff", 7)
        return self._room(tiled=True) + tiles + mirror + basin + tub + rect(620, 30, 100, 270, self._accent, 6)

    def _hallway(self) -> str:
        x = self._rng.randint(270, 330)
        door = rect(x - 10, 70, 190, 310, "#faf7f2") + rect(x, 80, 170, 300, self.fabric)
        door += rect(x + 24, 104, 122, 90, "url(#sky)") + oval(x + 150, 240, 7, 7, "#c9a85e")
        hooks = rect(60, 130, 150, 14, self.wood) + "".join(oval(at, 137, 4, 4, "#5d544c") for at in (85, 135, 185))
        mat = _polygon(self._accent, (x, 388), (x + 170, 388), (x + 190, 428), (x - 20, 428))
        return self._room() + door + hooks + self._frames(560, 100) + mat

    def _living_room(self) -> str:
        x = self._rng.randint(170, 210)
        sofa = rect(x, 262, 400, 100, self.fabric, 22) + rect(x + 10, 340, 380, 56, self.fabric, 12)
        sofa += "".join(rect(x + shift, 312, 42, 88, self.fabric, 16) for shift in (-16, 374))
        sofa += "".join(rect(x + shift, 292, 54, 50, self._accent, 12) for shift in (34, 312))
        rug = oval(384, 500, 215, 52, self._accent) + oval(384, 500, 190, 42, "#fff", 0.25)
        return self._room() + self._window(60) + self._frames(470, 70) + rug + sofa + self._lamp(x + 470)

    def _kitchen(self) -> str:
        parts = [self._room(tiled=True), rect(130, 170, 520, 110, "#f7f7f4", 0, False), self._window(310, 36)]
        for x in (130, 205, 500, 575):
            parts += [rect(x, 50, 75, 120, self.fabric), rect(x + 28, 150, 20, 5, "#faf7f2")]
        for x in range(130, 650, 104):
            parts += [rect(x, 286, 104, 110, self.fabric), rect(x + 38, 300, 28, 5, "#faf7f2")]
        fridge = rect(16, 140, 104, 258, "#f2f4f5", 10) + rect(16, 228, 104, 2, "#f2f4f5")
        fridge += rect(102, 246, 6, 44, "#bbb")
        tap = '<path d="M570 274v-34a14 14 0 0 1 28 0v8" fill="none" stroke="#8b9298" stroke-width="6"/>'
        return "".join(parts) + tap + rect(124, 272, 532, 14, self.wood) + fridge

    def _study(self) -> str:
        parts = [self._room(), self._window(self._rng.randint(300, 330)), rect(60, 70, 170, 326, self.wood)]
        for shelf in range(80, 380, 78):
            parts.append(rect(70, shelf, 150, 68, "#8c7358", 1))
            for x in range(74, 74 + 17 * self._rng.randint(5, 8), 17):
                tall = self._rng.randint(42, 60)
                parts.append(rect(x, shelf + 68 - tall, 16, tall, self._rng.choice(_FABRICS), 1))
        drawers = "".join(
            rect(540, y, 110, 40, self.fabric) + rect(583, y + 17, 24, 5, "#eee") for y in (278, 318, 358)
        )
        return "".join(parts) + self._frames(540, 90) + drawers

    def _bedroom(self) -> str:
        bed = rect(170, 236, 20, 170, self.wood, 6) + rect(560, 300, 20, 106, self.wood, 6)
        bed += rect(190, 322, 370, 60, "#faf7f2", 8) + rect(196, 292, 84, 34, "#fff", 14)
        bed += rect(284, 308, 276, 80, self.fabric, 14) + rect(284, 308, 40, 80, self._accent, 10)
        wardrobe = "".join(
            rect(x, 110, 62, 288, self.wood) + oval(knob, 260, 4, 4, "#5d544c") for x, knob in ((620, 672), (682, 692))
        )
        rug = oval(384, 506, 200, 44, self._accent)
        return self._room() + self._window(370) + self._frames(110, 80) + rug + bed + wardrobe + self._lamp(120)

    def _dining_corner(self) -> str:
        pendant = rect(382, 0, 4, 56, "#7b7269") + oval(384, 104, 70, 40, "#fff3b8", 0.5)
        pendant += _polygon(self._accent, (364, 56), (404, 56), (430, 96), (338, 96))
        return self._room(tiled=self._rng.random() < 0.5) + self._window(50) + self._frames(540, 80) + pendant

    def tabletop(self, left: float, right: float) -> str:
        """Return the SVG of a tabletop in close-up, bare or with a checked cloth."""
        top = _polygon(self.wood, (left + 40, 320), (right - 40, 320), (right, HEIGHT + 4), (left, HEIGHT + 4))
        if self._rng.random() < 0.35:
            return top
        checks = (
            f'<pattern id="cloth" width="56" height="36" patternUnits="userSpaceOnUse"><g fill="{self.fabric}" '
            'opacity=".4"><rect width="28" height="36"/><rect width="56" height="18"/></g></pattern>'
        )
        corners = ((250, 320), (518, 320), (570, HEIGHT + 4), (198, HEIGHT + 4))
        return top + checks + _polygon("#faf7f2", *corners) + _polygon("url(#cloth)", *corners)

    def _outdoors(self, ground: str) -> str:
        rng = self._rng
        parts = [rect(0, 0, WIDTH, HORIZON, "url(#sky)", 0, False)]
        if self._light is not _LIGHTS[2]:
            x, y = rng.randint(80, 690), rng.randint(50, 100)
            parts += [oval(x, y, 48, 48, "#fff6c9", 0.5), oval(x, y, 30, 30, "#ffe98a")]
        for x in rng.sample(range(70, 720, 160), rng.randint(2, 3)):
            y = rng.randint(50, 140)
            parts += [
                oval(x, y, 62, 16, "#fff"),
                oval(x - 14, y - 12, 28, 20, "#fff"),
                oval(x + 20, y - 8, 22, 15, "#fff"),
            ]
        return "".join(parts) + rect(0, HORIZON - 40, WIDTH, HEIGHT, ground, 0, False)

    def _tree(self, x: float) -> str:
        leaves = self._rng.choice(("#7fb069", "#6da062", "#9abb66", "#d2a55c"))
        top = self._rng.randint(170, 215)
        crown = oval(x, top, 52, 58, leaves)
        crown += oval(x - 38, top + 36, 38, 36, leaves) + oval(x + 38, top + 36, 38, 36, leaves)
        return rect(x - 9, top + 30, 18, 345 - top, "#96755a") + crown

    def _garden(self) -> str:
        paint = self._rng.choice(("#faf7f2", self.wood))
        hedge = "".join(oval(x, 300, 70, self._rng.randint(45, 70), "#8db67c") for x in range(20, WIDTH, 95))
        rails = rect(-4, 296, WIDTH + 8, 10, paint) + rect(-4, 336, WIDTH + 8, 10, paint)
        posts = "".join(
            _polygon(paint, (x, 366), (x, 280), (x + 12, 266), (x + 24, 280), (x + 24, 366))
            for x in range(4, WIDTH, 40)
        )
        return self._outdoors("#b4d493") + hedge + rails + posts + self._tree(self._rng.randint(90, 150))

    def _field(self) -> str:
        hills = oval(200, 350, 380, 60, "#b5cc8e") + oval(640, 352, 280, 80, "#a3c98a")
        fence = rect(-4, 340, WIDTH + 8, 6, self.wood) + rect(-4, 362, WIDTH + 8, 6, self.wood)
        fence += "".join(rect(x, 328, 10, 56, self.wood) for x in range(30, WIDTH, 110))
        meadow = rect(0, 352, WIDTH, HEIGHT, "#c3d98f", 0, False)
        return self._outdoors("#c3d98f") + hills + meadow + self._tree(self._rng.randint(560, 680)) + fence

    def _park(self) -> str:
        hills = oval(160, 350, 330, 70, "#a3c98a") + oval(620, 352, 300, 90, "#b0d193")
        lawn = rect(0, 352, WIDTH, HEIGHT, "#bcd99b", 0, False)
        path = '<path d="M420 352C330 420 190 450 150 576H620C520 470 450 420 460 352Z" fill="#e9dcc0"/>'
        bench = table(590, 362, 130, 400, self.wood)
        bench += rect(525, 328, 130, 12, self.wood) + rect(525, 345, 130, 12, self.wood)
        trees = "".join(self._tree(x + self._rng.randint(-20, 20)) for x in (70, 200, 700))
        return self._outdoors("#bcd99b") + hills + lawn + path + trees + bench

    def _street(self) -> str:
        parts, x = [self._outdoors("#d9d6d0")], -20
        while x < WIDTH:
            wide, top = self._rng.randint(130, 160), self._rng.randint(110, 190)
            parts += [
                rect(x, top, wide, 370 - top, self._rng.choice(_WALLS + _FABRICS), 0),
                rect(x - 3, top - 10, wide + 6, 12, "#9a8f86"),
            ]
            parts += [
                rect(x + 20 + column * (wide - 72), y, 32, 38, "#d6e8f2")
                for column in (0, 1)
                for y in range(top + 20, 262, 56)
            ]
            parts.append(rect(x + wide / 2 - 18, 306, 36, 64, self.wood))
            x += wide
        slabs = "".join(f"M{x} 372L{1.8 * x - 307} {HEIGHT}" for x in range(0, WIDTH + 1, 96))
        slabs += f"M0 430H{WIDTH}M0 505H{WIDTH}"
        return "".join(parts) + f'<path d="{slabs}" stroke="#000" opacity=".1" stroke-width="2"/>'

    def _beach(self) -> str:
        sea = rect(0, 270, WIDTH, 110, "#79bcd6", 0, False)
        ripples = "".join(rect(self._rng.randint(0, 700), y, 70, 3, "#e6f5fa", 2, False) for y in range(284, 350, 9))
        shore = (
            f'<path d="M-9 372Q190 340 384 366T{WIDTH + 9} 356V590H-9Z" fill="#f1e0b6" stroke="#fff" stroke-width="9"/>'
        )
        return self._outdoors("#f1e0b6") + sea + ripples + shore
