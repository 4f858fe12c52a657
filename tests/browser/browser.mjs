// What every page's test needs: a scratch folder, the binary, and a browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {{colorScheme?: "light" | "dark", width?: number}} Screen */

/**
 * The screens on which every page must be readable.
 * @type {Screen[]}
 */
export const screens = [{ colorScheme: "light" }, { colorScheme: "dark" }, { colorScheme: "light", width: 380 }];

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dg-browser-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/**
 * Writes a file in the scratch folder.
 * @param {string} name
 * @param {string} content
 */
export function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content);
}

/**
 * Runs dg in the scratch folder, and gives what it prints.
 * @param {string} line arguments that hold no spaces
 * @param {...string} more arguments to pass whole
 * @returns {string}
 */
export function dg(line, ...more) {
  assert.ok(process.env.DG, "start the tests with tests/browser/run");
  return execFileSync(process.env.DG, [...line.split(" "), ...more], { cwd: folder, encoding: "utf8" });
}

/**
 * Opens a page of the scratch folder for `inspect`. It fails if the page logs an error, opens a dialog or loads a file.
 * @param {string} name
 * @param {Screen} screen
 * @param {(page: import("playwright-core").Page) => Promise<void>} inspect
 */
export async function withPage(name, { colorScheme = "light", width = 1200 }, inspect) {
  const page = await browser.newPage({ colorScheme, viewport: { width, height: 900 } });
  const url = pathToFileURL(path.join(folder, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || request.url().startsWith("data:") || faults.push(request.url()));
  try {
    await page.goto(url);
    if (process.env.SCREENSHOTS) {
      const file = `${path.parse(name).name}-${colorScheme}-${width}.png`;
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, file), fullPage: true });
    }
    await inspect(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

/**
 * Checks that all text has the contrast that WCAG AA asks for, and that the page does not scroll sideways.
 * @param {import("playwright-core").Page} page
 */
export async function assertReadable(page) {
  const { faint, overflow } = await page.evaluate(() => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) throw new Error("this browser has no canvas");
    /** @type {(layers: string[]) => number} */
    const luminance = (layers) => {
      for (const colour of ["white", ...layers]) {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
      }
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    /** @type {(node: Element | null) => string[]} */
    const grounds = (node) => (node ? [...grounds(node.parentElement), getComputedStyle(node).backgroundColor] : []);
    /** @type {(node: Element) => number} */
    const contrast = (node) => {
      const style = getComputedStyle(node);
      const ratio = luminance([node instanceof SVGElement ? style.fill : style.color]) / luminance(grounds(node));
      return Math.max(ratio, 1 / ratio);
    };
    /** @type {(node: Element) => boolean} */
    const hasText = (node) => [...node.childNodes].some((child) => child instanceof Text && child.data.trim());
    const texts = [...document.body.querySelectorAll("*")].filter((node) => node.checkVisibility() && hasText(node));
    return {
      faint: texts.filter((node) => contrast(node) < 4.5).map((node) => node.textContent),
      overflow: document.documentElement.scrollWidth - window.innerWidth,
    };
  });
  assert.deepEqual(faint, [], "text with too little contrast");
  assert.ok(overflow <= 0, `the page is ${overflow} pixels too wide`);
}
