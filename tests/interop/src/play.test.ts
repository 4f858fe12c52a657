// A mineflayer bot joins a served starter world, looks at every room on its way, and walks to the boss.

import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import mineflayer, { type Bot } from "mineflayer";
import { AIR, type Content, readSchematic, spell } from "./content.js";
import { type Cell, cellsOf, type Plan, Project } from "./dg.js";
import { walk } from "./walk.js";

const VERSION = "1.21.1";
const SEEDS = (process.env.SEEDS ?? "1").split(" ");

/** Fails if the server or the connection ends before `play` does, whatever the server's exit code. */
async function serve(context: TestContext, world: string, play: (bot: Bot) => Promise<void>): Promise<void> {
  const server = fork(new URL("server.js", import.meta.url), [world, VERSION], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const exited = once(server, "exit");
  const crashed = exited.then(([code]) => assert.fail(`the server exited with ${code}`));
  context.signal.addEventListener("abort", () => server.kill("SIGKILL"));
  try {
    const [port] = await Promise.race([once(server, "message"), crashed]);
    const bot = mineflayer.createBot({ host: "127.0.0.1", port, version: VERSION, auth: "offline", username: "Bot" });
    const dropped = new Promise((_, reject) => bot.on("end", reject).on("error", reject));
    const left = new Promise((ended) => bot.on("end", ended));
    await Promise.race([play(bot), crashed, dropped]).finally(() => bot.end());
    await left;
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
}

function blockAt(bot: Bot, cell: Cell): string | undefined {
  const block = bot.blockAt(bot.entity.position.clone().set(...cell), false);
  return block ? spell(`minecraft:${block.name}`, block.getProperties()) : undefined;
}

/** Compares each room that has come into view with the schematic, and gives the others. */
function lookAt(bot: Bot, rooms: Plan["rooms"], expected: Content): Plan["rooms"] {
  return rooms.filter(({ name, origin, size }) => {
    const seen = cellsOf({ min: origin, size }).map((cell) => ({ cell, state: blockAt(bot, cell) }));
    const wrong = seen.filter(({ cell, state }) => state && state !== (expected.blocks.get(cell.join()) ?? AIR));
    assert.deepEqual(wrong.slice(0, 5), [], `in ${name}`);
    return seen.some(({ state }) => state === undefined);
  });
}

for (const seed of SEEDS) {
  test(`a bot sees the dungeon of seed ${seed} and walks to its boss`, { timeout: 240_000 }, async (context) => {
    const project = new Project(context);
    const plan = project.build(`--seed ${seed} --minecraft ${VERSION} -o world -o dungeon.schem`);
    const expected = readSchematic(project.path("dungeon.schem"), plan.bounds.min);

    await serve(context, project.path("world"), async (bot) => {
      await new Promise<void>((spawned) => bot.once("spawn", spawned));
      for (let waited = 0; !blockAt(bot, plan.boss.pos); waited++) {
        assert(waited < 600, "the server never sent the boss's chunk");
        await sleep(100);
      }
      await bot.waitForTicks(20);
      assert.deepEqual(bot.entity.position.floored().toArray(), plan.spawn, "it stands at the spawn");
      const unseen = lookAt(bot, plan.rooms, expected);

      await walk(bot, plan.boss.pos);
      const boss = bot.entity.position
        .clone()
        .set(...plan.boss.pos)
        .offset(0.5, 0, 0.5);
      assert(bot.entity.position.distanceTo(boss) < 2.5, `it stopped at ${bot.entity.position}`);
      assert.deepEqual(lookAt(bot, unseen, expected), [], "it has seen every room");
    });
  });
}
