// The floor plan that `dg build -o x.html` writes.

import assert from "node:assert/strict";
import test from "node:test";
import { assertReadable, dg, screens, withPage } from "./browser.mjs";

const stairs = "structureChoose={levels/staircase: {count: [1, 3]}, antechamber: {count: [1, 1]}}";
const built = JSON.parse(dg("build --seed 1 -o plan.html --json --set", stairs));

for (const screen of screens) {
  test(`the floor plan is readable on ${JSON.stringify(screen)}`, () =>
    withPage("plan.html", screen, async (page) => {
      // A badge's letter stands on a disc, which the check of contrast does not see.
      await page.addStyleTag({ content: ".badge { background: var(--mark) }" });
      await assertReadable(page);
    }));
}

test("it shows every room, on more than one level, and the route that the summary gives", () =>
  withPage("plan.html", {}, async (page) => {
    assert.equal(await page.locator(".room").count(), built.rooms + built.caps);
    assert.ok((await page.locator(".sheet").count()) > 1);
    assert.equal(await page.locator("#route li").count(), built.bossDistance + 1);
    assert.equal(await page.locator("path.route").count(), 2 * built.bossDistance);
    const sizes = await page.locator("image").evaluateAll((images) =>
      Promise.all(
        images.map(async (image) => {
          const decoded = Object.assign(new Image(), { src: image.getAttribute("href") });
          await decoded.decode();
          return [decoded.width, image.width.baseVal.value];
        }),
      ),
    );
    assert.ok(sizes.length > 10);
    for (const [pixels, blocks] of sizes) assert.equal(pixels, blocks);
  }));

test("a room is named on hover and on focus", () =>
  withPage("plan.html", {}, async (page) => {
    const tip = page.locator("#tip");
    assert.equal(await tip.isVisible(), false);
    await page.getByLabel("boss/throne_hall").hover();
    assert.match(await tip.innerText(), new RegExp(`^boss/throne_hall\\n.*depth ${built.bossDistance}$`));
    await page.locator("h1").hover();
    assert.equal(await tip.isVisible(), false);
    await page.getByLabel("start/gatehouse").focus();
    assert.match(await tip.innerText(), /^start\/gatehouse\n.*\(0, 64, 0\)/);
  }));

test("the route can be hidden, and the plan enlarged", () =>
  withPage("plan.html", {}, async (page) => {
    const [route, plan] = [page.locator("path.route").first(), page.locator(".sheet svg").first()];
    /** @type {() => Promise<string>} */
    const display = () => route.evaluate((line) => getComputedStyle(line).display);
    assert.notEqual(await display(), "none");
    await page.getByLabel("Route").uncheck();
    assert.equal(await display(), "none");
    const { width } = await plan.boundingBox();
    await page.getByLabel("Zoom").fill("1");
    assert.ok(Math.abs((await plan.boundingBox()).width - 2 * width) < 1);
  }));

test("a seed stays text", () => {
  const seed = "</title><img src=x onerror=alert(1)>";
  dg("build -o seed.html --seed", seed);
  return withPage("seed.html", {}, async (page) => assert.ok((await page.locator("h1").innerText()).endsWith(seed)));
});
