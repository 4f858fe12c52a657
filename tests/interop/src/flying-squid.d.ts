// The package ships no types. These are the parts that the server uses.

declare module "flying-squid" {
  import type { EventEmitter } from "node:events";

  interface Point {
    offset(x: number, y: number, z: number): Point;
  }

  interface Player {
    position: Point;
    spawnPoint: Point;
    view: number;
    findSpawnPoint: () => Promise<void>;
    waitPlayerLogin: () => Promise<void>;
  }

  interface Server extends EventEmitter<{ ready: []; newPlayer: [Player] }> {
    listeningPort: number;
  }

  export function createMCServer(options: Record<string, unknown>): Server;
}
