// Reads each kind of output with deepslate, into one form that can be compared.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BlockState, NbtCompound, NbtFile, NbtRegion, type NbtTag, NbtType, Structure } from "deepslate";
import { type Cell, cellAt, plus } from "./dg.js";

export const AIR = "minecraft:air";

/** Positions are those of the world, and as keys they are `x,y,z`. */
export class Content {
  /** Every block but air. */
  readonly blocks = new Map<string, string>();
  readonly blockEntities = new Map<string, NbtCompound>();
  readonly entities: { id: string; pos: Cell; data: NbtCompound }[] = [];

  setBlock(cell: Cell, state: string | undefined): void {
    assert(state, `the palette lacks the block at ${cell}`);
    if (state !== AIR) this.blocks.set(cell.join(), state);
  }
}

export function spell(id: string, properties: Record<string, unknown>): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${value}`);
  return pairs.length === 0 ? id : `${id}[${pairs.sort()}]`;
}

function spellState(state: BlockState): string {
  return spell(state.getName().toString(), state.getProperties());
}

export function readNbt(path: string): NbtCompound {
  return NbtFile.read(new Uint8Array(readFileSync(path))).root;
}

function cellFrom(tag: NbtTag | undefined): Cell {
  assert(tag?.isListOrArray() && tag.length === 3, "a position has three numbers");
  return tag.getItems().map((number) => number.getAsNumber()) as Cell;
}

/** `corner` is where the schematic's minimum corner lies. */
export function readSchematic(path: string, corner: Cell): Content {
  const root = readNbt(path);
  const isV3 = root.hasCompound("Schematic");
  const schematic = isV3 ? root.getCompound("Schematic") : root;
  const blocks = isV3 ? schematic.getCompound("Blocks") : schematic;
  const dataOf = (record: NbtCompound): NbtCompound => (isV3 ? record.getCompound("Data") : record);
  const size = ["Width", "Height", "Length"].map((side) => schematic.getNumber(side)) as Cell;
  const palette: string[] = [];
  blocks.getCompound("Palette").forEach((state, id) => {
    palette[id.getAsNumber()] = spellState(BlockState.parse(state));
  });

  const content = new Content();
  let [index, id, shift] = [0, 0, 0];
  for (const byte of blocks.getByteArray(isV3 ? "Data" : "BlockData").getItems()) {
    id |= (byte.getAsNumber() & 127) << shift;
    shift += 7;
    if ((byte.getAsNumber() & 128) === 0) {
      content.setBlock(cellAt(index, { min: corner, size }), palette[id]);
      [index, id, shift] = [index + 1, 0, 0];
    }
  }
  assert.equal(index, size[0] * size[1] * size[2]);
  for (const record of blocks.getList("BlockEntities", NbtType.Compound).getItems()) {
    content.blockEntities.set(plus(corner, cellFrom(record.get("Pos"))).join(), dataOf(record));
  }
  for (const record of schematic.getList("Entities", NbtType.Compound).getItems()) {
    const pos = plus(corner, cellFrom(record.get("Pos")));
    content.entities.push({ id: record.getString("Id"), pos, data: dataOf(record) });
  }
  return content;
}

/** The blocks of a structure file. */
export function readStructure(path: string, corner: Cell): Content {
  const content = new Content();
  for (const { pos, state } of Structure.fromNbt(readNbt(path)).getBlocks()) {
    content.setBlock(plus(corner, pos), spellState(state));
  }
  return content;
}

/** `folder` is that of a dimension. */
export function readRegions(folder: string): Content {
  const content = new Content();
  for (const chunk of chunksIn(join(folder, "region"))) {
    for (const section of chunk.getList("sections", NbtType.Compound).getItems()) {
      const min = [chunk.getNumber("xPos"), section.getNumber("Y"), chunk.getNumber("zPos")].map((it) => 16 * it);
      readSection(section.getCompound("block_states"), min as Cell, content);
    }
    for (const record of chunk.getList("block_entities", NbtType.Compound).getItems()) {
      content.blockEntities.set(["x", "y", "z"].map((axis) => record.getNumber(axis)).join(), record);
    }
  }
  for (const chunk of chunksIn(join(folder, "entities"))) {
    for (const data of chunk.getList("Entities", NbtType.Compound).getItems()) {
      content.entities.push({ id: data.getString("id"), pos: cellFrom(data.get("Pos")), data });
    }
  }
  return content;
}

function chunksIn(folder: string): NbtCompound[] {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  const regions = files.map((file) => NbtRegion.read(new Uint8Array(readFileSync(join(folder, file)))));
  return regions.flatMap((region) => region.map((chunk) => chunk.getRoot()));
}

function readSection(states: NbtCompound, min: Cell, content: Content): void {
  const palette = states.getList("palette", NbtType.Compound).map((entry) => spellState(readState(entry)));
  const longs = states.getLongArray("data").map((long) => long.toBigInt());
  const bits = Math.max(4, Math.ceil(Math.log2(palette.length)));
  const perLong = Math.floor(64 / bits);
  assert.equal(longs.length, palette.length === 1 ? 0 : Math.ceil(4096 / perLong));
  for (let index = 0; index < 4096; index++) {
    const long = longs[Math.floor(index / perLong)] ?? 0n;
    const place = BigInt.asUintN(bits, long >> BigInt(bits * (index % perLong)));
    content.setBlock(cellAt(index, { min, size: [16, 16, 16] }), palette[Number(place)]);
  }
}

/** 26.3 renamed both keys. */
function readState(entry: NbtCompound): BlockState {
  if (entry.has("Name")) return BlockState.fromNbt(entry);
  const renamed = new NbtCompound().set("Properties", entry.getCompound("properties"));
  return BlockState.fromNbt(renamed.set("Name", entry.get("id") ?? entry));
}
