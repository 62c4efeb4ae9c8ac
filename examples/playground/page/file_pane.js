// The project's files, the editor, and the findings about them.
import { byId, element, onClick, showIf } from "./dom.js";
import { download } from "./download.js";
import { edit, goTo, mark } from "./editor.js";
import { freeFolder, MOST_FILES, setUse } from "./project.js";
import { changed, on, project } from "./state.js";

/** @import { ProjectFile } from "./project.js" */

const NEW_MOD = `-- A mod states only what it changes.
return {
  movement = {},
}
`;

const tabs = byId("tabs", HTMLElement);
const use = byId("use", HTMLSelectElement);

/** @type {ProjectFile | undefined} */
let current;

/** @type {Finding[]} */
let findings = [];

/** @param {Finding} finding */
function describe({ key, message }) {
  return key ? `${key}: ${message}` : message;
}

function markFindings() {
  for (const [i, file] of project.files.entries()) {
    const levels = findings.filter(({ script }) => script === file.name).map(({ level }) => level);
    tabs.children[i].setAttribute(
      "data-level",
      levels.includes("error") ? "error" : (levels[0] ?? ""),
    );
  }
  const own = findings.filter(({ script }) => script === current?.name);
  mark(own.map((one) => ({ level: one.level, line: one.line ?? 1, text: describe(one) })));
}

/** The rule script that is loaded before the current one. */
function scriptBefore() {
  const scripts = project.files.filter((file) => file.use === "rules");
  return current && scripts[scripts.indexOf(current) - 1];
}

function showTabs() {
  const hadFocus = tabs.contains(document.activeElement);
  tabs.replaceChildren(
    ...project.files.map((file) => {
      const ariaCurrent = String(file === current);
      const onclick = () => showFile(file.name);
      return element("button", { className: file.use, ariaCurrent, onclick }, file.name);
    }),
  );
  const shown = tabs.querySelector('[aria-current="true"]');
  if (hadFocus && shown instanceof HTMLElement) shown.focus();
  use.value = current?.use ?? "other";
  byId("earlier", HTMLButtonElement).disabled = !scriptBefore();
  byId("new-mod", HTMLButtonElement).disabled = project.files.length >= MOST_FILES;
  showIf("file", current);
  markFindings();
}

/** @param {string} [name] By default the first file's. */
export function showFile(name) {
  current = project.files.find((file) => file.name === name) ?? project.files[0];
  if (current) edit(current);
  showTabs();
}

/** @param {Finding} finding */
function findingItem(finding) {
  const { level, script, line } = finding;
  const text = `${level}: ${describe(finding)}`;
  if (!project.files.some((file) => file.name === script)) {
    return element("li", { className: level }, text);
  }
  function onclick() {
    showFile(script);
    goTo(line ?? 1);
  }
  const place = element("button", { onclick }, line ? `${script}:${line}` : `${script}`);
  return element("li", { className: level }, place, ` ${text}`);
}

/** @param {Drawing} drawing */
export function showFindings(drawing) {
  findings = drawing.findings;
  const none = element("li", { className: "none" }, "No problems found.");
  byId("findings", HTMLElement).replaceChildren(
    ...(findings.length > 0 ? findings.map(findingItem) : [none]),
    ...drawing.printed.map((line) => element("li", { className: "printed" }, line)),
  );
  markFindings();
}

on("open", () => {
  findings = [];
  showFile();
});

use.onchange = () => {
  if (!current) return;
  setUse(project, current, /** @type {ProjectFile["use"]} */ (use.value));
  showTabs();
  changed();
};

onClick("new-mod", () => {
  const name = `${freeFolder(project)}mod.lua`;
  project.files.push({ name, text: NEW_MOD, use: "rules", strokes: [] });
  showFile(name);
  goTo(3);
  changed();
});

onClick("earlier", () => {
  const before = scriptBefore();
  if (!current || !before) return;
  project.files.splice(project.files.indexOf(current), 1);
  project.files.splice(project.files.indexOf(before), 0, current);
  showTabs();
  changed();
});

onClick("save-file", () => current && download(current.name, current.text));

onClick("remove-file", () => {
  if (!current || !confirm(`Remove ${current.name} from the project?`)) return;
  project.files.splice(project.files.indexOf(current), 1);
  showFile();
  changed();
});
