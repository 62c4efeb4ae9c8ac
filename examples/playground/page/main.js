// Draws the open project again after every change.
import { showScene } from "./board.js";
import { showControls } from "./controls.js";
import { byId, messageOf, showIf } from "./dom.js";
import { draw } from "./engine.js";
import { showFindings } from "./file_pane.js";
import { latestOnly } from "./latest.js";
import { start } from "./projects.js";
import { on, project } from "./state.js";
import { showTerrains } from "./tools.js";

const pane = byId("map-pane", HTMLElement);

/** Counts changes, to tell whether a drawing is of the newest. */
let changes = 0;

/**
 * @param {unknown} error
 * @returns {Drawing}
 */
function failure(error) {
  return { findings: [{ level: "error", message: messageOf(error) }], printed: [] };
}

const redraw = latestOnly(async () => {
  const [drawn, change] = [project, changes];
  const drawing = await draw(drawn).catch(failure);
  if (drawn !== project) return;
  const { scene } = drawing;
  if (scene) {
    // A place that Lua chose for the unit is kept, or it would move as the rules change.
    if (change === changes && !scene.stale) project.from ??= scene.from;
    showScene(scene);
    showControls(scene);
    showTerrains(scene);
  }
  showFindings(drawing);
  showIf("stale", !scene || scene.stale);
  pane.ariaBusy = String(change !== changes);
});

function update() {
  const change = ++changes;
  pane.ariaBusy = "true";
  // Opening files is both an "open" and a "change", and one drawing does for the two.
  queueMicrotask(() => change === changes && redraw());
}

on("open", update);
on("change", update);
showIf("starting", false);
start();
