// Runs the binary under test in a scratch folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";

export type Cell = [x: number, y: number, z: number];

export interface Box {
  min: Cell;
  size: Cell;
}

export interface Plan {
  spawn: Cell;
  bounds: Box;
  rooms: { name: string; role: string; origin: Cell; size: Cell }[];
  chests: { pos: Cell; items: { slot: number; id: string; count: number }[] }[];
  boss: { id: string; pos: Cell };
}

export class Project {
  readonly folder: string = mkdtempSync(join(tmpdir(), "dg-interop-"));

  constructor(context: TestContext) {
    context.after(() => rmSync(this.folder, { recursive: true }));
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  /** Builds the starter dungeon. No option may hold a space. */
  build(options: string): Plan {
    const words = ["build", "--quiet", "-o", "plan.json", ...options.split(" ")];
    execFileSync(process.env.DG ?? "dg", words, { cwd: this.folder, stdio: "inherit" });
    return JSON.parse(readFileSync(this.path("plan.json"), "utf8"));
  }
}

export function plus(a: Cell, b: Cell): Cell {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** The place of a cell in a box, in the order that Sponge files and sections share. */
export function cellAt(index: number, { min, size: [width, , length] }: Box): Cell {
  return plus(min, [index % width, Math.floor(index / (width * length)), Math.floor(index / width) % length]);
}

export function cellsOf(box: Box): Cell[] {
  return Array.from({ length: box.size[0] * box.size[1] * box.size[2] }, (_, index) => cellAt(index, box));
}
