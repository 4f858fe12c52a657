// The reports of `dg simulate tower` and `dg simulate dungeon`.

import assert from "node:assert/strict";
import test from "node:test";
import { assertReadable, dg, screens, withPage, write } from "./browser.mjs";

const results = {
  tower: JSON.parse(dg("simulate tower --seed 1 --runs 2000 --html tower.html --json")),
  dungeon: JSON.parse(dg("simulate dungeon --seed 1 --runs 500 --players 1 --html dungeon.html --json")),
  sweep: JSON.parse(dg("simulate tower --seed 1 --runs 300 --sweep dodge=40,50,60,70 --html sweep.html --json")),
};

for (const [name, result] of Object.entries(results)) {
  for (const screen of screens) {
    test(`the ${name} report is readable on ${JSON.stringify(screen)}`, () =>
      withPage(`${name}.html`, screen, async (page) => {
        await assertReadable(page);
        const red = await page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
        assert.equal(red < 128, screen.colorScheme === "dark");
      }));
  }

  test(`the ${name} report shows the JSON's win rate, and draws its plots`, () =>
    withPage(`${name}.html`, {}, async (page) => {
      const shown = parseFloat(await page.locator(".metrics dd").first().innerText());
      assert.ok(Math.abs(shown - 100 * result.metrics.winRate.value) <= 0.051, `${shown}`);
      const plots = await page.locator("figure > svg").all();
      assert.ok(plots.length >= 4);
      for (const plot of plots) {
        assert.ok((await plot.boundingBox()).height > 150);
        assert.ok((await plot.locator("rect, circle").count()) > 0);
      }
    }));
}

test("names from a tower's files stay text", () => {
  const name = '</td></svg><img src=x onerror="alert(1)"><script>alert(2)</script>';
  /** @type {(type: string, at: number) => object} */
  const room = (type, at) => ({ type, generation: { min: at, max: at, chance: 1 } });
  write("named/rooms.yml", JSON.stringify({ rooms: { lobby: room("LOBBY", 0), [name]: room("COMBAT", 1) } }));
  dg("simulate tower named --runs 50 --html named.html --seed", name);
  return withPage("named.html", { width: 380 }, async (page) => {
    assert.equal(await page.locator("img, script").count(), 0);
    assert.ok((await page.getByRole("cell", { name }).count()) >= 2);
    assert.ok((await page.locator("header").innerText()).includes(name));
    await assertReadable(page);
  });
});
