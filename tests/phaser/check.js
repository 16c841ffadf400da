// Exports three maps with the program named by the first argument, and runs game.js on them in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const scriptDirectory = path.dirname(fileURLToPath(import.meta.url));
const siteDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "ecotone-phaser-"));
const runEcotone = (...args) =>
  execFileSync(path.resolve(process.argv[2]), args, { cwd: siteDirectory });

function exportMaps() {
  const island = path.join(scriptDirectory, "../../assets/island.ecomap");
  runEcotone("export", island, "island.tmj", "--extrude", "1");
  runEcotone("export", island, "island.png");
  runEcotone("new", "beach.ecomap", "--size", "12x7");
  runEcotone("paint", "beach.ecomap", "ground", "--rect", "1,1,7,5");
  runEcotone("export", "beach.ecomap", "beach.tmj");
  runEcotone("export", path.join(scriptDirectory, "course.ecomap"), "course.tmj");
}

async function runGame(version) {
  fs.copyFileSync(path.join(scriptDirectory, "node_modules", version, "dist/phaser.js"), `${siteDirectory}/phaser.js`);
  const server = http.createServer(async (request, response) => {
    const file = path.join(siteDirectory, path.basename(request.url));
    if (request.method === "POST") {
      server.emit("result", await json(request));
    }
    response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = spawn(
    "chromium",
    ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
      "--disable-background-networking", "--disable-component-update",
      `--user-data-dir=${siteDirectory}/${version}`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      `http://127.0.0.1:${server.address().port}/index.html`],
    { stdio: "ignore" },
  );
  try {
    return (await once(server, "result", { signal: AbortSignal.timeout(120_000) }))[0];
  } finally {
    browser.kill();
    await once(browser, "exit");
    server.close();
  }
}

try {
  exportMaps();
  for (const name of ["game.js", "probes.json"]) {
    fs.copyFileSync(path.join(scriptDirectory, name), path.join(siteDirectory, name));
  }
  fs.writeFileSync(
    `${siteDirectory}/index.html`,
    '<!doctype html><body><script src="phaser.js"></script><script src="game.js"></script>',
  );
  // The last tile of the beach is pixels 224 to 256, and the meadow draws its shore 12 pixels in.
  const expected = { difference_count: 0, by_shapes: 244, by_collides: 224, by_collides_at_centre: 256 };
  // The runtime tests check the same distances against the library's collision.
  const probes = JSON.parse(fs.readFileSync(`${siteDirectory}/probes.json`));
  const mapProbes = (getValue) => Object.fromEntries(probes.map((probe) => [probe.name, getValue(probe)]));
  expected.matter_distances = mapProbes((probe) => probe.distance);
  expected.arcade_stops = mapProbes((probe) => probe.distance < probe.max_distance);
  const hilltop = probes.find((probe) => probe.name === "hilltop");
  expected.y_after_climb = hilltop.start[1] + hilltop.distance;
  for (const version of ["phaser3", "phaser4"]) {
    assert.deepEqual(await runGame(version), expected);
    console.log(`${version} matches the reference image, and stops and passes where the library does.`);
  }
} finally {
  fs.rmSync(siteDirectory, { recursive: true, maxRetries: 5 });
}
