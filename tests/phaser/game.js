// A Phaser game on three exported maps. It posts its measurements to check.js.

const postResult = (result) => fetch("/result", { method: "POST", body: JSON.stringify(result) });
window.onerror = (message) => postResult({ error: message });

function makeMap(scene, key) {
  const map = scene.make.tilemap({ key });
  const tilesets = map.tilesets.map(({ name }) => map.addTilesetImage(name, `${key} ${name}`));
  return { map, layers: map.layers.map(({ name }) => map.createLayer(name, tilesets)) };
}

function getPixels(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data;
}

// Counts the channels that differ from the reference image by more than rounding error.
async function countDifferences(scene) {
  const { map } = makeMap(scene, "island");
  // Sprites need frames. Phaser 4 miscounts a tileset with a margin that is loaded with them.
  for (const { image, texCoordinates, tileWidth, tileHeight } of map.tilesets) {
    texCoordinates.forEach(({ x, y }, frame) => image.add(frame, 0, x, y, tileWidth, tileHeight));
  }
  for (const layer of map.objects) {
    // Phaser would draw its placeholder texture for a marker.
    layer.objects = layer.objects.filter((object) => object.gid);
    map.createFromObjects(layer.name, {});
  }
  scene.scale.resize(map.widthInPixels, map.heightInPixels);
  const actual = getPixels(await new Promise((resolve) => scene.game.renderer.snapshot(resolve)));
  const expected = getPixels(scene.textures.get("reference").getSourceImage());
  return expected.filter((value, index) => Math.abs(value - actual[index]) > 1).length;
}

// Each function moves a body east for 600 frames, and returns the x of its right edge.
function simulateArcade(scene, collision) {
  const player = scene.physics.add.existing(scene.add.rectangle(112, 112, 16, 16));
  const [ground] = makeMap(scene, "beach").layers;
  scene.physics.add.collider(player, ground.setCollisionByProperty(collision));
  for (let frame = 0; frame < 600; ++frame) {
    player.body.setVelocityX(60);
    scene.physics.world.singleStep();
  }
  return player.body.right;
}

function simulateMatter(scene) {
  const [ground] = makeMap(scene, "beach").layers;
  scene.matter.world.convertTilemapLayer(ground.setCollisionByProperty({ collides: true }));
  const player = scene.matter.add.rectangle(112, 112, 16, 16, { inertia: Infinity });
  for (let frame = 0; frame < 600; ++frame) {
    scene.matter.body.setVelocity(player, { x: 1, y: 0 });
    scene.matter.world.step();
  }
  return Math.round(player.position.x + 8);
}

// Each function below moves an 8×8 body on the course.
function probeArcade(scene, layers, { start, direction, max_distance }) {
  const player = scene.physics.add.existing(scene.add.rectangle(...start, 8, 8));
  scene.physics.add.collider(player, layers);
  let isStopped = false;
  for (let frame = 0; frame < max_distance && !isStopped; ++frame) {
    player.body.setVelocity(60 * direction[0], 60 * direction[1]);
    scene.physics.world.singleStep();
    isStopped = !player.body.blocked.none;
  }
  player.destroy();
  return isStopped;
}

const addMatterBody = (scene, position) =>
  scene.matter.add.rectangle(...position, 8, 8, { inertia: Infinity, friction: 0 });

// Returns the distance covered before the first collision.
function probeMatter(scene, { start, direction, max_distance }) {
  const player = addMatterBody(scene, start);
  let distance = 0;
  for (; distance < max_distance; ++distance) {
    const [x, y] = start.map((value, axis) => value + (distance + 0.5) * direction[axis]);
    scene.matter.body.setPosition(player, { x, y });
    const obstacles = scene.matter.world.getAllBodies().filter((body) => body !== player);
    if (scene.matter.query.collides(player, obstacles).length > 0) {
      break;
    }
  }
  scene.matter.world.remove(player);
  return distance;
}

// Walks east from the flat floor under Matter's default gravity, and returns the y on the hilltop.
function climbHill(scene) {
  scene.matter.world.setGravity(0, 1);
  const player = addMatterBody(scene, [430, 250]);
  for (let frame = 0; frame < 300; ++frame) {
    scene.matter.body.setVelocity(player, { x: player.position.x < 592 ? 2 : 0, y: player.velocity.y });
    scene.matter.world.step();
  }
  return Math.round(player.position.y);
}

function runCourse(scene) {
  const probes = scene.cache.json.get("probes");
  const mapProbes = (run) => Object.fromEntries(probes.map((probe) => [probe.name, run(probe)]));
  const makeLayers = (property) =>
    makeMap(scene, "course").layers.map((layer) => layer.setCollisionByProperty({ [property]: true }));
  scene.matter.world.remove(scene.matter.world.getAllBodies());
  makeLayers("collides").forEach((layer) => scene.matter.world.convertTilemapLayer(layer));
  const arcadeLayers = makeLayers("collides_at_centre");
  return {
    matter_distances: mapProbes((probe) => probeMatter(scene, probe)),
    arcade_stops: mapProbes((probe) => probeArcade(scene, arcadeLayers, probe)),
    y_after_climb: climbHill(scene),
  };
}

class TestScene extends Phaser.Scene {
  constructor() {
    super({ physics: { arcade: {}, matter: { gravity: { y: 0 } } } });
  }

  preload() {
    this.load.image("reference", "island.png");
    this.load.json("probes", "probes.json");
    for (const key of ["island", "beach", "course"]) {
      this.load.tilemapTiledJSON(key, `${key}.tmj`);
      this.load.once(`filecomplete-tilemapJSON-${key}`, () => {
        for (const { name, image } of this.cache.tilemap.get(key).data.tilesets) {
          this.load.image(`${key} ${name}`, image);
        }
      });
    }
  }

  create() {
    countDifferences(this)
      .then((differenceCount) => ({
        difference_count: differenceCount,
        by_shapes: simulateMatter(this),
        by_collides: simulateArcade(this, { collides: true }),
        by_collides_at_centre: simulateArcade(this, { collides_at_centre: true }),
        ...runCourse(this),
      }))
      .then(postResult, (error) => postResult({ error: error.stack }));
  }
}

new Phaser.Game({ type: Phaser.CANVAS, antialias: false, audio: { noAudio: true }, scene: TestScene });
