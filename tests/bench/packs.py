"""Packs of extreme shapes, made from a fixed seed."""

from __future__ import annotations

import gzip
import random
import struct
from dataclasses import dataclass, field
from pathlib import Path

Cell = tuple[int, int, int]
SIDES = ["x-", "x+", "z-", "z+"]
DATA_VERSION = 3955


def tag(kind: int, name: str, payload: bytes) -> bytes:
    return struct.pack(">bH", kind, len(name)) + name.encode() + payload


def text(name: str, value: str) -> bytes:
    return tag(8, name, struct.pack(">H", len(value)) + value.encode())


@dataclass
class Room:
    size: Cell
    palette: list[str] = field(default_factory=lambda: ["minecraft:air", "minecraft:stone"])
    doors: list[str] = field(default_factory=list)
    chests: list[Cell] = field(default_factory=list)

    def __post_init__(self) -> None:
        width, height, length = self.size
        wall, inside = [1] * width, [1, *[0] * (width - 2), 1]
        self.cells = wall * length + (wall + inside * (length - 2) + wall) * (height - 2) + wall * length

    def put(self, cell: Cell, state: int) -> None:
        self.cells[(cell[1] * self.size[2] + cell[2]) * self.size[0] + cell[0]] = state

    def door(self, side: str, height: int = 1) -> Room:
        cell = [self.size[0] // 2, height, self.size[2] // 2]
        axis = "xyz".index(side[0])
        cell[axis] = self.size[axis] - 1 if side[1] == "+" else 0
        x, y, z = cell
        for rise in range(1 if axis == 1 else 2):
            self.put((x, y + rise, z), 0)
        self.doors.append(f'  - {{x: {x}, y: {y}, z: {z}, facing: "{side}"}}\n')
        return self

    def save(self, path: Path) -> None:
        varints = [bytes([n]) if n < 128 else bytes([n & 127 | 128, n >> 7]) for n in range(len(self.palette))]
        data = b"".join(varints[state] for state in self.cells)
        stack = tag(1, "Slot", b"\0") + text("id", "minecraft:bread") + tag(3, "count", struct.pack(">i", 3)) + b"\0"
        chest = text("Id", "minecraft:chest") + tag(9, "Items", struct.pack(">bi", 10, 1) + stack)
        chests = [chest + tag(11, "Pos", struct.pack(">4i", 3, *cell)) + b"\0" for cell in self.chests]
        fields = [
            tag(3, "Version", struct.pack(">i", 2)),
            tag(3, "DataVersion", struct.pack(">i", DATA_VERSION)),
            *(
                tag(2, name, struct.pack(">H", n))
                for name, n in zip(["Width", "Height", "Length"], self.size, strict=True)
            ),
            tag(10, "Palette", b"".join(tag(3, s, struct.pack(">i", n)) for n, s in enumerate(self.palette)) + b"\0"),
            tag(7, "BlockData", struct.pack(">i", len(data)) + data),
            tag(9, "BlockEntities", struct.pack(">bi", 10, len(chests)) + b"".join(chests)),
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".schem").write_bytes(gzip.compress(tag(10, "Schematic", b"".join(fields) + b"\0"), 1))
        path.with_name(f"{path.name}_door.yml").write_text("doors:\n" + "".join(self.doors))


def pack(folder: Path, rooms: list[Room], count: int, route: int, *, reuse: bool = True, up: bool = False) -> Path:
    Room((9, 6, 9)).door("y+" if up else "x+").save(folder / "start")
    Room((9, 6, 9)).door("y-" if up else "x-").save(folder / "boss")
    for number, room in enumerate(rooms):
        room.save(folder / f"room{number}")
    settings = {
        "minRoomAmount": count,
        "maxRoomAmount": count,
        "startToBossRoomAmmount": route,
        "dfsMaxDeep": 50,
        "allowRoomReuse": reuse,
    }
    (folder / "config.yml").write_text("dungeonInstance:\n" + "".join(f"  {k}: {v}\n" for k, v in settings.items()))
    return folder


def many_rooms(folder: Path, rooms: int) -> Path:
    """Irregular rooms without reuse, of which a dungeon takes four in five."""
    rng = random.Random(1)
    made = [Room((rng.randint(7, 25), rng.randint(5, 12), rng.randint(7, 25))) for _ in range(rooms)]
    for room in made:
        for side in rng.sample(SIDES, rng.randint(2, 4)):
            room.door(side)
    return pack(folder, made, rooms * 4 // 5, rooms // 10, reuse=False)


def ornate(folder: Path, states: int) -> Path:
    """Rooms whose ceilings hold this many block states, and half as many filled chests."""
    rng, made = random.Random(2), []
    for _ in range(4):
        room = Room((60, 10, 60))
        room.palette += [
            "minecraft:chest",
            *(f"mod:block{n // 4}[facing={['north', 'east', 'south', 'west'][n % 4]}]" for n in range(states)),
        ]
        spots = rng.sample([(x, y, z) for x in range(1, 59) for y in (6, 7, 8) for z in range(1, 59)], states * 3 // 2)
        room.chests = spots[states:]
        for number, cell in enumerate(spots):
            room.put(cell, 3 + number if number < states else 2)
        for side in SIDES:
            room.door(side)
        made.append(room)
    return pack(folder, made, 20, 6)


def hall(folder: Path, side: int) -> Path:
    """A dungeon of three rooms, of which one is this wide and half as tall."""
    return pack(folder, [Room((side, side // 2, side)).door("x-").door("x+")], 3, 2)


def tall(folder: Path, storeys: int) -> Path:
    return pack(folder, [Room((31, 4, 31)).door("y-").door("y+")], storeys, storeys - 1, up=True)


def thin(folder: Path, rooms: int) -> Path:
    return pack(folder, [Room((15, 5, 5)).door("x-").door("x+")], rooms, rooms - 1)


def long_tower(folder: Path, rooms: int) -> Path:
    """A tower whose config has this many rooms, with overlapping places in a run of a tenth as many."""
    rng, length = random.Random(3), max(rooms // 10, 3)
    starter = Path(__file__).resolve().parents[2] / "configs/tower"
    folder.mkdir(parents=True)
    for name in ["mobs.yml", "rewards.yml", "party.yml"]:
        (folder / name).write_text((starter / name).read_text())
    lines = ["rooms:", "  lobby: {type: LOBBY, generation: {min: 0, max: 0, chance: 1}}"]
    for number in range(rooms - 2):
        first = 1 + number % (length - 1)
        place = f"{{min: {first}, max: {min(first + rng.randint(0, 6), length - 1)}, chance: {rng.randint(5, 60)}}}"
        lines.append(f"  room{number}: {{type: COMBAT, generation: {place}, mobs: undead}}")
    lines.append(f"  top: {{type: BOSS, generation: {{min: {length}, max: {length}, chance: 1}}, boss: tyrant}}")
    (folder / "rooms.yml").write_text("\n".join(lines) + "\n")
    return folder
