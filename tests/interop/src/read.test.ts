// deepslate finds the same dungeon in every output, and it is the one that the plan and the rooms describe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { NbtType } from "deepslate";
import { type Content, readRegions, readSchematic, readStructure } from "./content.js";
import { type Cell, type Plan, Project } from "./dg.js";

const OVERWORLDS = {
  "1.21.1": "world",
  "1.21.11": "world",
  "26.1.2": "world/dimensions/minecraft/overworld",
  "26.3": "world/dimensions/minecraft/overworld",
};

function assertHolds(actual: Content, expected: Content): void {
  assert(expected.blocks.size > 100);
  const wrong = [...expected.blocks].filter(([cell, state]) => actual.blocks.get(cell) !== state);
  assert.deepEqual(wrong.slice(0, 5), []);
}

function assertSame(actual: Content, expected: Content): void {
  const entitiesOf = ({ entities }: Content): string[] =>
    entities.map(({ id, pos }) => `${id} ${pos.map((value) => value.toFixed(3))}`).sort();
  assertHolds(actual, expected);
  assert.equal(actual.blocks.size, expected.blocks.size);
  assert.deepEqual([...actual.blockEntities.keys()].sort(), [...expected.blockEntities.keys()].sort());
  assert.deepEqual(entitiesOf(actual), entitiesOf(expected));
}

function assertFollows(content: Content, plan: Plan): void {
  const stacks = plan.chests.flatMap(({ pos, items }) => items.map((stack) => ({ pos, ...stack })));
  assert(stacks.length > 0);
  for (const { pos, slot, count } of stacks) {
    const items = content.blockEntities.get(pos.join())?.getList("Items", NbtType.Compound).getItems();
    assert.equal(items?.find((item) => item.getNumber("Slot") === slot)?.getNumber("count"), count, `at ${pos}`);
  }
  const bosses = content.entities.filter(({ pos }) => pos.map(Math.floor).join() === plan.boss.pos.join());
  const found = bosses.map(({ id, data }) => [id, data.getBoolean("PersistenceRequired")]);
  assert.deepEqual(found, [[plan.boss.id, true]]);
}

for (const [seed, [version, overworld]] of Object.entries(OVERWORLDS).entries()) {
  test(`both Sponge versions and the regions of ${version} hold the plan's dungeon`, (context) => {
    const project = new Project(context);
    const plan = project.build(`--seed ${seed} --minecraft ${version} -o world -o v3.schem`);
    project.build(`--seed ${seed} --minecraft ${version} -o v2.schem --sponge 2`);
    const world = readRegions(project.path(overworld));
    assertFollows(world, plan);
    for (const file of ["v2.schem", "v3.schem"]) {
      const schematic = readSchematic(project.path(file), plan.bounds.min);
      assertFollows(schematic, plan);
      assertSame(schematic, world);
    }
  });
}

test("a world holds the start room as its file has it, and what the structure file has", (context) => {
  const project = new Project(context);
  const plan = project.build("--seed 5 -o world -o dungeon.nbt");
  const world = readRegions(project.path("world"));
  const start = plan.rooms.find(({ role }) => role === "start");
  assert(start);
  const room = fileURLToPath(new URL(`../../../schematics/dungeon/${start.name}.schem`, import.meta.url));
  assertHolds(world, readSchematic(room, start.origin));
  assertHolds(readStructure(project.path("dungeon.nbt"), plan.bounds.min), world);
});

test("a paste adds its dungeon to a world, and spares the one that is there", (context) => {
  const project = new Project(context);
  const { bounds } = project.build("--seed 6 -o world -o first.schem");
  const above: Cell = [bounds.min[0] - 5, bounds.min[1] + bounds.size[1], bounds.min[2] - 3];
  project.build("--seed 7 -o second.schem");
  project.build(`--seed 7 --into world --at ${above}`);
  const both = readSchematic(project.path("first.schem"), bounds.min);
  const second = readSchematic(project.path("second.schem"), above);
  for (const [cell, state] of second.blocks) both.blocks.set(cell, state);
  for (const [cell, data] of second.blockEntities) both.blockEntities.set(cell, data);
  both.entities.push(...second.entities);
  assertSame(readRegions(project.path("world")), both);
});
