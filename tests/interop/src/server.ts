// Serves a world with flying-squid, in a process of its own, and sends its parent the port.

import { createMCServer } from "flying-squid";
import { readNbt } from "./content.js";

const VIEW_DISTANCE = 10;
const [worldFolder, version] = process.argv.slice(2);

// flying-squid replaces a level.dat that is not from before 1.16, so this comes first.
const level = readNbt(`${worldFolder}/level.dat`).getCompound("Data");
const [x, y, z] = [level.getNumber("SpawnX"), level.getNumber("SpawnY"), level.getNumber("SpawnZ")];

const server = createMCServer({
  host: "127.0.0.1",
  port: 0,
  "online-mode": false,
  version,
  worldFolder,
  gameMode: level.getNumber("GameType"),
  difficulty: 0,
  generation: { name: "empty", options: {} },
  "view-distance": VIEW_DISTANCE,
  "max-entities": 100,
  "player-list-text": { header: { text: "" }, footer: { text: "" } },
  plugins: {},
  noConsoleOutput: true,
  // With this set, it lets an error end the process, where it would otherwise exit with 0 or carry on.
  debug: (): void => {},
});

server.on("newPlayer", (player) => {
  // It holds back the far chunks until the player looks around, and misses a bot that has done so already.
  player.waitPlayerLogin = async (): Promise<void> => {};
  // It sends no far chunks if the client's settings have not come by then.
  player.view = VIEW_DISTANCE;
  // Its own search for a spawn point never ends in a void. A new player stands at the origin.
  player.findSpawnPoint = async (): Promise<void> => {
    player.spawnPoint = player.position.offset(x + 0.5, y, z + 0.5);
  };
});
server.on("ready", () => process.send?.(server.listeningPort));
process.on("disconnect", () => process.exit(1));
