// Keeps each project under a key of its own in localStorage, so that opening one never touches
// another.
import { newId, toProject } from "./project.js";

/** @import { Project } from "./project.js" */

const PREFIX = "wayfare-playground:";

/**
 * The text that this tab last read or wrote, by id.
 * @type {Map<string, string>}
 */
const known = new Map();

/**
 * The projects that the browser refused to keep, by id. They last as long as the page.
 * @type {Map<string, Project>}
 */
export const unsaved = new Map();

/**
 * Saves a project, or else throws. If another tab has changed it meanwhile, it gets a new id.
 * @param {Project} project
 */
export function save(project) {
  project.changed = Date.now();
  try {
    const stored = localStorage.getItem(PREFIX + project.id);
    unsaved.delete(project.id);
    if (stored !== null && stored !== known.get(project.id)) project.id = newId();
    const text = JSON.stringify(project);
    localStorage.setItem(PREFIX + project.id, text);
    known.set(project.id, text);
  } catch (error) {
    unsaved.set(project.id, project);
    throw error;
  }
}

/**
 * What cannot be read becomes the only file of a project, so that it can be rescued or deleted.
 * @param {string} id
 * @param {string} text
 */
function parse(id, text) {
  try {
    return { ...toProject(JSON.parse(text)), id };
  } catch {
    const files = [{ name: "damaged.txt", text, use: "other" }];
    return toProject({ id, name: "A damaged project", files });
  }
}

/**
 * @param {string} id
 * @returns {Project}
 */
export function load(id) {
  const kept = unsaved.get(id);
  if (kept) return kept;
  const text = localStorage.getItem(PREFIX + id);
  if (text === null) {
    throw new Error("this browser does not have it. To send a project, use Share");
  }
  known.set(id, text);
  return parse(id, text);
}

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  localStorage.removeItem(PREFIX + id);
}

/** @returns {[string, string][]} None, if the browser forbids storage. */
function storedEntries() {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** All projects, the last changed first. */
export function list() {
  const stored = storedEntries().map(([key, text]) => parse(key.slice(PREFIX.length), text));
  const all = [...unsaved.values(), ...stored.filter(({ id }) => !unsaved.has(id))];
  return all.sort((a, b) => b.changed - a.changed);
}
