// Reads the user's own files, and guesses what each is for. The user can correct a guess.
import { freeFolder, MOST_BYTES, MOST_FILES, setUse, toProject } from "./project.js";

/** @import { Project, ProjectFile } from "./project.js" */

// What is taken from a folder, which may hold pictures and much else.
const USEFUL = /\.(lua|json|tm[jx]|ts[jx]|t[jx]|ldtkl?|txt|[ct]sv|map)$/i;
const IGNORED = /\/(\.|readme|licen[sc]e)/i;

const NOT_A_MAP = /\.(ts[jx]|t[jx]|ldtkl)$/i;
const JSON_PART = /"type"\s*:\s*"(tileset|template)"/;
const JSON_MAP = /"(tiledversion|tilesets|jsonVersion|grid)"\s*:/;
const LUA_MAP = /\b(tilesets|rows|tiles|fill|generate)\s*=\s*(\{|"|function|generate)/;
const LUA_RULES = /\b(movement|vision)\s*=/;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  // Unlike `file.text()`, a FileReader follows the byte order mark of UTF-16.
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(`${file.name}: ${reader.error?.message}`));
    reader.readAsText(file);
  });
}

/**
 * @param {string} name
 * @param {string} text
 * @param {Set<string>} required The files that some script requires, in lower case.
 * @returns {ProjectFile["use"]}
 */
function guessUse(name, text, required) {
  const base = name.toLowerCase().replace(/.*\//, "");
  if (base.endsWith(".json")) return JSON_MAP.test(text) && !JSON_PART.test(text) ? "map" : "other";
  if (!base.endsWith(".lua")) return NOT_A_MAP.test(base) ? "other" : "map";
  if (base === "mod.lua") return "rules";
  if (base === "options.lua") return "options";
  if (base === "about.lua" || required.has(base)) return "other";
  // A game's folder also holds its program, which returns nothing.
  if (name.includes("/") && !/^return\b/m.test(text)) return "other";
  return LUA_MAP.test(text) && !LUA_RULES.test(text) ? "map" : "rules";
}

/**
 * Reads all of the files, or throws. Mods come after the other scripts.
 * @param {File[]} chosen
 * @returns {Promise<ProjectFile[]>}
 */
export async function readFiles(chosen) {
  const wanted = chosen.filter(
    ({ webkitRelativePath: path }) => !path || (USEFUL.test(path) && !IGNORED.test(path)),
  );
  if (wanted.length === 0) throw new Error("the folder has no script or map");
  if (wanted.length > MOST_FILES) throw new Error(`a project holds at most ${MOST_FILES} files`);
  if (wanted.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    const largest = wanted.reduce((a, b) => (b.size > a.size ? b : a));
    throw new Error(`${largest.name}: a project holds at most ${MOST_BYTES / 1e6} MB`);
  }
  const read = await Promise.all(
    wanted.map(async (file) => {
      const text = await readText(file);
      if (text.includes("\0")) throw new Error(`${file.name}: not a text file`);
      return { name: file.webkitRelativePath || file.name, text };
    }),
  );
  const calls = read.flatMap(({ text }) => [...text.matchAll(/require[ (]*["']([\w./-]+)/g)]);
  const required = new Set(
    calls.map(([, name]) => `${name.replace(/.*[./]/, "")}.lua`.toLowerCase()),
  );
  /** @param {string} name */
  const rank = (name) => (/(^|\/)mods?[./]/i.test(name) ? 1 : 0);
  return read
    .map(({ name, text }) => ({ name, text, use: guessUse(name, text, required), strokes: [] }))
    .sort((a, b) => rank(a.name) - rank(b.name));
}

/**
 * The project with these files in it. A map with its rules is a new project. Nothing that is given
 * is changed.
 * @param {Project} project
 * @param {ProjectFile[]} files
 * @returns {{ merged: Project, added: string[], replaced: string[] }}
 */
export function withFiles(project, files) {
  const map = files.find((file) => file.use === "map");
  const isGame = map && files.some((file) => file.use === "rules");
  const merged = toProject(isGame ? { name: map.name.replace(/[/.].*/, ""), files: [] } : project);
  if (map) for (const file of merged.files) if (file.use === "options") file.use = "other";
  // Every mod has a mod.lua, so one that comes without its folder is given a folder.
  const folder = files.some((file) => file.name === "mod.lua") ? freeFolder(merged) : "";
  const replaced = [];
  for (const file of files) {
    const added = { ...file, name: folder + file.name };
    const at = merged.files.findIndex(({ name }) => name === added.name);
    const old = merged.files[at];
    if (old && (old.text !== added.text || old.strokes.length > 0)) replaced.push(added.name);
    merged.files[old ? at : merged.files.length] = added;
    setUse(merged, added, file.use === "map" && file !== map ? "other" : file.use);
  }
  if (merged.files.reduce((sum, file) => sum + file.text.length, 0) > MOST_BYTES) {
    throw new Error(`a project holds at most ${MOST_BYTES / 1e6} MB`);
  }
  return { merged: toProject(merged), added: files.map((file) => folder + file.name), replaced };
}
