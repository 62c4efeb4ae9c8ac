// A project is all that is saved and shared: the files, and what stands on the map.
import * as v from "valibot";

export const MOST_FILES = 200;
export const MOST_BYTES = 16e6;

// Tiles across. A wider picture is slow to draw, and its cells are too small to point at.
export const LEAST_SPAN = 8;
export const MOST_SPAN = 64;

const whole = v.pipe(v.number(), v.integer(), v.minValue(-(2 ** 31)), v.maxValue(2 ** 31 - 1));
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(1e6));
const tile = v.strictTuple([whole, whole]);
// Formatting a time that no Date can hold would throw.
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));
const flag = v.optional(v.boolean(), true);

const FileSchema = v.object({
  // The name goes into a zip, where it must not lead out of the folder.
  name: v.pipe(
    v.string(),
    v.nonEmpty(),
    v.maxLength(300),
    v.check((name) => !/(^|[/\\])\.\.([/\\]|$)/.test(name), "a name must not hold .."),
  ),
  text: v.string(),
  use: v.picklist(["rules", "map", "options", "other"]),
  strokes: v.optional(v.array(v.object({ terrain: v.string(), tiles: v.array(tile) })), () => []),
});

const ProjectSchema = v.object({
  id: v.optional(v.string(), newId),
  name: v.pipe(v.string(), v.maxLength(300)),
  changed: v.optional(time, 0),
  files: v.pipe(
    v.array(FileSchema),
    v.maxLength(MOST_FILES, `a project holds at most ${MOST_FILES} files`),
    v.check(
      (files) => new Set(files.map((file) => file.name)).size === files.length,
      "two files have one name",
    ),
  ),
  seed: v.optional(whole, 1),
  unit: v.optional(v.string(), ""),
  enemy: v.optional(v.string(), ""),
  points: v.optional(amount),
  sight: v.optional(amount, 6),
  range: v.optional(amount, 1),
  facing: v.optional(whole, 0),
  from: v.optional(tile),
  goal: v.optional(tile),
  enemies: v.optional(v.array(tile), () => []),
  allies: v.optional(v.array(tile), () => []),
  show: v.optional(v.object({ reach: flag, view: flag, danger: flag }), {}),
  span: v.optional(v.pipe(whole, v.minValue(LEAST_SPAN), v.maxValue(MOST_SPAN)), MOST_SPAN),
  center: v.optional(tile),
});

/** @typedef {v.InferOutput<typeof ProjectSchema>} Project */
/** @typedef {v.InferInput<typeof ProjectSchema>} ProjectInput */
/** @typedef {v.InferOutput<typeof FileSchema>} ProjectFile */

export function newId() {
  return Math.random().toString(36).slice(2);
}

/**
 * Checks data from anywhere, and gives a copy with the defaults filled in.
 * @param {unknown} data
 * @returns {Project}
 */
export function toProject(data) {
  const result = v.safeParse(ProjectSchema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(`${v.getDotPath(issue) ?? "project"}: ${issue.message.slice(0, 200)}`);
}

/**
 * Gives a file its use. A project has one map, and one file of options for it.
 * @param {Project} project
 * @param {ProjectFile} file
 * @param {ProjectFile["use"]} use
 */
export function setUse(project, file, use) {
  for (const other of use === "map" || use === "options" ? project.files : []) {
    if (other.use === use) other.use = "other";
  }
  file.use = use;
  if (use === "map") project.from = project.center = undefined;
}

/**
 * A folder for one more mod.
 * @param {Project} project
 */
export function freeFolder(project) {
  let number = 1;
  while (project.files.some((file) => file.name.startsWith(`mod${number}/`))) number++;
  return `mod${number}/`;
}
