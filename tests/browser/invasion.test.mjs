// The report of `dg simulate invasion`.

import assert from "node:assert/strict";
import test from "node:test";
import { assertReadable, dg, screens, withPage, write } from "./browser.mjs";

const result = JSON.parse(dg("simulate invasion --seed 1 --runs 60 --html invasion.html --json"));

for (const screen of screens) {
  test(`the invasion report is readable on ${JSON.stringify(screen)}`, () =>
    withPage("invasion.html", screen, assertReadable));
}

test("the map shows the ground, and marks each stall where it is", () =>
  withPage("invasion.html", {}, async (page) => {
    const side = await page.locator(".map image").evaluate(async (node) => {
      const picture = new Image();
      picture.src = node.getAttribute("href");
      await picture.decode();
      return picture.naturalWidth;
    });
    const ground = await page.locator(".map image").boundingBox();
    assert.ok(result.stalls.length > 0);
    for (const { pos: [x, , z] } of result.stalls) {
      const mark = await page.locator(".map .stuck", { hasText: `x ${x}, z ${z}:` }).boundingBox();
      /** @type {(from: number, length: number, start: number) => number} */
      const blocks = (from, length, start) => ((from + length / 2 - start) / ground.width - 0.5) * side;
      assert.ok(Math.abs(blocks(mark.x, mark.width, ground.x) - (x - result.at[0])) < 0.5);
      assert.ok(Math.abs(blocks(mark.y, mark.height, ground.y) - (z - result.at[2])) < 0.5);
    }
    assert.ok((await page.locator(".map .sample").count()) >= 10);
    assert.ok((await page.locator(".map .spawn").count()) >= 100);
  }));

test("the timeline has a line for each player", () =>
  withPage("invasion.html", {}, async (page) => {
    assert.equal(await page.locator(".timeline text", { hasText: /^player \d+$/ }).count(), result.players);
  }));

test("names from templates stay text", () => {
  const name = '</td></svg><img src=x onerror="alert(1)"><script>alert(2)</script>';
  const mobs = [{ id: name, spawn: { rangeXZ: [1, 3], light: [0, 0] } }];
  write("named/mob/a.json", JSON.stringify({ [name]: { id: "zombie" } }));
  write("named/invasion/a.json", JSON.stringify({ [name]: { waves: [{ groups: [{ forceSpawn: false, mobs }] }] } }));
  dg("simulate invasion named --seed 1 --runs 3 --html named.html");
  return withPage("named.html", { width: 380 }, async (page) => {
    assert.equal(await page.locator("img, script").count(), 0);
    assert.ok((await page.locator(".findings").innerText()).includes(name));
    await assertReadable(page);
  });
});
