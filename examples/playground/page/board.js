// Pointing at the map by mouse, finger or keyboard.
import { byId, element, onClick, showIf } from "./dom.js";
import { point } from "./engine.js";
import { latestOnly } from "./latest.js";
import { clearPicture, placeOf, showOutline, showPicture } from "./picture.js";
import { LEAST_SPAN, MOST_SPAN } from "./project.js";
import { changed, on, project } from "./state.js";
import { isPainting, useTool } from "./tools.js";

/** @type {Record<string, Tile>} By the name of a key, and the id of a button. */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = byId("board", HTMLElement);
const explanation = byId("explanation", HTMLElement);

/** @type {Scene | undefined} */
let scene;

/** @type {Tile | undefined} */
let cursor;

/** The presses and drags that await their answers. None may be skipped or change its order. */
let actions = Promise.resolve();

/** Whether the pointer is down, and whether its stroke of paint has begun. */
let isDown = false;
let hasPainted = false;

/** @param {Spot | null} spot */
function showSpot(spot) {
  showOutline(spot?.corners ?? []);
  explanation.textContent = spot?.text ?? "";
}

/** @param {Place} place */
async function pointAt(place) {
  const asked = project;
  const answer = await point(place).catch(() => null);
  const spot = asked === project ? answer : null;
  cursor = spot?.tile ?? cursor;
  showSpot(spot);
  return spot;
}

const hover = latestOnly(async (/** @type {Place} */ place) => {
  await actions;
  await pointAt(place);
});

/** @param {() => unknown} action */
function enqueue(action) {
  actions = actions.then(action).then(() => {}, reportError);
}

/** @param {Place} [place] By default the cursor's. */
function press(place) {
  enqueue(async () => {
    const spot = await pointAt(place ?? { tile: cursor });
    hasPainted = spot !== null;
    if (spot) useTool(spot, false);
  });
}

/** @param {Place} place */
function drag(place) {
  enqueue(async () => {
    const at = hasPainted ? cursor : undefined;
    const spot = await pointAt({ ...place, at });
    if (spot && String(spot.tile) !== String(at)) useTool(spot, hasPainted);
    hasPainted ||= spot !== null;
  });
}

/** @param {Tile} step */
async function moveCursor([across, down]) {
  if (!scene || !cursor) return;
  const [left, top, width, height] = scene.picture.window;
  const spot = await point({ tile: [cursor[0] + across, cursor[1] + down] }).catch(() => null);
  if (!spot) return;
  cursor = spot.tile;
  showSpot(spot);
  const [col, row] = cursor;
  if (col < left || row < top || col >= left + width || row >= top + height) {
    project.center = cursor;
    changed();
  }
}

/** @param {Scene["steps"][number]} step */
function stepItem({ tile, text }) {
  const show = () => hover({ tile });
  return element("li", { onpointerenter: show, onclick: show }, text);
}

/** @param {Scene} drawn */
export function showScene(drawn) {
  scene = drawn;
  showPicture(scene.picture);
  byId("summary", HTMLElement).textContent = scene.summary;
  byId("steps", HTMLElement).replaceChildren(...scene.steps.map(stepItem));
  showIf("route", scene.steps.length > 0);
  showIf("pan", scene.picture.cropped);
  const across = Math.max(...scene.picture.window.slice(2));
  byId("zoom-in", HTMLButtonElement).disabled = across <= LEAST_SPAN;
  byId("zoom-out", HTMLButtonElement).disabled = !scene.picture.cropped || across >= MOST_SPAN;
  if (cursor && explanation.textContent) enqueue(() => pointAt({ tile: cursor }));
}

on("open", () => {
  scene = cursor = undefined;
  showSpot(null);
  clearPicture();
  byId("summary", HTMLElement).textContent = "";
  showIf("route", false);
});

// Paint starts as the pointer goes down. The other tools wait for a click, so a finger can scroll.
board.addEventListener("pointerdown", (event) => {
  if (!scene || event.button !== 0 || !isPainting()) return;
  isDown = true;
  press(placeOf(event));
});
board.addEventListener("click", (event) => scene && !isPainting() && press(placeOf(event)));
board.addEventListener("pointermove", (event) => {
  isDown &&= event.buttons === 1;
  if (scene) (isDown ? drag : hover)(placeOf(event));
});
board.addEventListener("pointerup", () => {
  isDown = false;
});

board.addEventListener("keydown", (event) => {
  const step = DIRECTIONS[event.key];
  if (!scene || event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
  event.preventDefault();
  cursor ??= scene.from;
  if (step) enqueue(() => moveCursor(step));
  else press();
});

/** @param {number} factor */
function zoom(factor) {
  const across = Math.max(...(scene?.picture.window.slice(2) ?? [MOST_SPAN]));
  project.span = Math.min(Math.max(Math.ceil(across * factor), LEAST_SPAN), MOST_SPAN);
  project.center ??= scene?.from;
  changed();
}

onClick("zoom-in", () => zoom(1 / 2));
onClick("zoom-out", () => zoom(2));

for (const [id, [across, down]] of Object.entries(DIRECTIONS)) {
  onClick(id, () => {
    if (!scene) return;
    const [left, top, width, height] = scene.picture.window;
    project.center = [
      left + Math.floor((width * (1 + across)) / 2),
      top + Math.floor((height * (1 + down)) / 2),
    ];
    changed();
  });
}
