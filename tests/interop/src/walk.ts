// Walks a bot along a route that mineflayer-pathfinder finds, under mineflayer's own physics.
//
// The pathfinder's steering goes by the clock and stalls on ladders, so this steers, once for each tick.

import assert from "node:assert/strict";
import type { Bot } from "mineflayer";
import navigation from "mineflayer-pathfinder";
import type { Cell } from "./dg.js";

const TICKS_FOR_A_STEP = 100;

type Heading = [east: number, south: number];

const HEADINGS: Record<string, Heading> = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/** On foot, as in adventure mode: no digging, no building and no leaps. */
function findRoute(bot: Bot, [x, y, z]: Cell): Cell[] {
  bot.loadPlugin(navigation.pathfinder);
  const movements = new navigation.Movements(bot);
  Object.assign(movements, { canDig: false, allow1by1towers: false, allowParkour: false, scafoldingBlocks: [] });
  // Steering is straight, and would catch on the corner that a diagonal step cuts.
  movements.getMoveDiagonal = (): void => {};
  const goal = new navigation.goals.GoalNear(x, y, z, 1);
  const options = { optimizePath: false, timeout: 60_000 };
  const found = [...bot.pathfinder.getPathFromTo(movements, bot.entity.position, goal, options)].at(-1)?.result;
  assert.equal(found?.status, "success", "there is a route");
  return found.path.map((step) => [step.x, step.y, step.z]);
}

/** The way that a ladder faces, which is away from its wall, if there is one at a height from the bot's feet. */
function ladderAt(bot: Bot, height: number): Heading | undefined {
  const block = bot.blockAt(bot.entity.position.offset(0, height, 0));
  return block?.name === "ladder" ? HEADINGS[`${block.getProperties().facing}`] : undefined;
}

/** Sets the controls for one tick, and tells whether the bot has come to the cell. */
function steer(bot: Bot, [x, y, z]: Cell): boolean {
  const { position } = bot.entity;
  const [east, rise, south] = [x + 0.5 - position.x, y - position.y, z + 0.5 - position.z];
  const isInColumn = Math.hypot(east, south) < 0.35;
  const ladder = ladderAt(bot, 0);
  // The next room's ladder may hang on another wall, where its edge is in the way.
  const next = ladderAt(bot, rise > 0 ? 2 : -0.5);
  const [clearX, clearZ] = next && next !== ladder ? next : [0, 0];
  const heading: Heading =
    ladder && isInColumn && rise > 0
      ? [clearX / 2 - ladder[0], clearZ / 2 - ladder[1]]
      : [east + clearX / 5, south + clearZ / 5];
  void bot.look(Math.atan2(-heading[0], -heading[1]), 0, true);
  bot.setControlState("forward", Math.hypot(...heading) > 0.1);
  bot.setControlState("jump", rise > 0.6 && !ladder);
  return isInColumn && rise <= (ladder ? 0 : 0.6) && rise > -0.9;
}

export async function walk(bot: Bot, goal: Cell): Promise<void> {
  const route = findRoute(bot, goal);
  let ticks = 0;
  await new Promise<void>((arrive, fail) =>
    bot.on("physicsTick", () => {
      const [next] = route;
      if (next === undefined) {
        bot.clearControlStates();
        arrive();
      } else if (steer(bot, next)) {
        route.shift();
        ticks = 0;
      } else if (++ticks > TICKS_FOR_A_STEP) {
        fail(new Error(`the bot cannot get from ${bot.entity.position} to ${next}`));
      }
    }),
  );
}
