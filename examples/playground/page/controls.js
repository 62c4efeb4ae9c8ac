// The choice of a unit, its numbers, and what is drawn for it.
import { byId, onClick, setOptions, showIf } from "./dom.js";
import { changed, on, project } from "./state.js";

const UNITS = /** @type {const} */ (["unit", "enemy"]);
const NUMBERS = /** @type {const} */ (["points", "sight", "range", "seed"]);
const LAYERS = /** @type {const} */ (["reach", "view", "danger"]);

/** @param {Scene} scene */
export function showControls(scene) {
  for (const key of UNITS) setOptions(byId(key, HTMLSelectElement), scene.units, scene[key]);
  byId("points", HTMLInputElement).placeholder = String(scene.points);
  showIf("reach-controls", scene.moves);
  showIf("danger-controls", scene.moves);
  showIf("sight-controls", scene.sees);
  showIf("seed-control", scene.generated);
  showIf("turn", scene.pivots);
}

on("open", () => {
  for (const key of NUMBERS) byId(key, HTMLInputElement).value = String(project[key] ?? "");
  for (const key of LAYERS) byId(key, HTMLInputElement).checked = project.show[key];
});

for (const key of UNITS) {
  const select = byId(key, HTMLSelectElement);
  select.onchange = () => {
    project[key] = select.value;
    changed();
  };
}

for (const key of NUMBERS) {
  const input = byId(key, HTMLInputElement);
  input.onchange = () => input.reportValidity();
  input.oninput = () => {
    if (!input.validity.valid) return;
    // Only `points` may be empty, which leaves them to the rules.
    if (input.value) project[key] = input.valueAsNumber;
    else project.points = undefined;
    if (key === "seed") project.from = undefined;
    changed();
  };
}

for (const key of LAYERS) {
  const box = byId(key, HTMLInputElement);
  box.onchange = () => {
    project.show[key] = box.checked;
    changed();
  };
}

onClick("turn", () => {
  project.facing++;
  changed();
});
