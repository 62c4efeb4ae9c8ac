// What a click on the map does: aim the route, place units, or paint.
import { byId, onClick, setOptions, showIf } from "./dom.js";
import { changed, on, project } from "./state.js";

const form = byId("tools", HTMLFormElement);
const terrain = byId("terrain", HTMLSelectElement);

/** @type {Scene["terrains"]} */
let terrains = [];

function chosenTool() {
  return new FormData(form).get("tool");
}

/** Those of the map, the oldest first. */
function strokes() {
  return project.files.find((file) => file.use === "map")?.strokes ?? [];
}

export function isPainting() {
  return chosenTool() === "paint";
}

function showBrush() {
  showIf("brush", isPainting());
  byId("board", HTMLElement).classList.toggle("painting", isPainting());
  byId("swatch", HTMLElement).style.background = terrains[terrain.selectedIndex]?.color ?? "";
  byId("undo", HTMLButtonElement).disabled = strokes().length === 0;
}

/** @param {Scene} scene */
export function showTerrains(scene) {
  // A terrain stays in the list after its last cell is painted over, while it is the chosen one.
  const chosen = terrains[terrain.selectedIndex];
  const isGone = chosen && !scene.terrains.some(({ name }) => name === chosen.name);
  terrains = isGone ? [...scene.terrains, chosen] : scene.terrains;
  setOptions(
    terrain,
    terrains.map(({ name }) => name),
    terrain.value,
  );
  showBrush();
}

/**
 * @param {Tile} tile
 * @returns {(other?: Tile) => boolean}
 */
function isNot(tile) {
  return (other) => String(other) !== String(tile);
}

/**
 * Moves the unit to a tile, or puts an enemy or an ally there, or takes that one away.
 * @param {"unit" | "enemies" | "allies"} kind
 * @param {Tile} tile
 */
function place(kind, tile) {
  if (!isNot(tile)(project.from)) return;
  const wasThere = kind !== "unit" && !project[kind].every(isNot(tile));
  project.enemies = project.enemies.filter(isNot(tile));
  project.allies = project.allies.filter(isNot(tile));
  if (kind === "unit") project.from = tile;
  else if (!wasThere) project[kind].push(tile);
}

/**
 * @param {Spot} spot
 * @param {boolean} continues Whether it goes on with the last stroke of paint.
 */
export function useTool(spot, continues) {
  const tool = chosenTool();
  if (tool === "unit" || tool === "enemies" || tool === "allies") {
    place(tool, spot.tile);
  } else if (tool === "route") {
    project.goal = [project.goal, project.from].every(isNot(spot.tile)) ? spot.tile : undefined;
  } else {
    if (!continues) strokes().push({ terrain: terrain.value, tiles: [] });
    const tiles = strokes().at(-1)?.tiles;
    tiles?.push(...spot.line.filter((tile) => tiles.every(isNot(tile))));
  }
  changed();
}

form.onchange = showBrush;

on("open", () => {
  terrains = [];
});

onClick("undo", () => {
  strokes().pop();
  changed();
});
