// Sends requests to the worker one at a time, and replaces a worker that hangs or crashes.
/** @import { Project } from "./project.js" */

const MOST_SECONDS = 20;

// The page itself must parse and lay out an answer.
const LONGEST_DRAWING = 4e6;

/** @type {Worker | undefined} */
let worker;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string[]} request
 * @returns {Promise<string>}
 */
function send(request) {
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const asked = worker;
  return new Promise((resolve, reject) => {
    /** @param {{ answer?: string, problem?: string, crashed?: boolean }} reply */
    function finish({ answer, problem, crashed }) {
      clearTimeout(timer);
      if (crashed) {
        asked.terminate();
        worker = undefined;
      }
      if (answer === undefined) reject(new Error(problem));
      else resolve(answer);
    }
    const problem = `stopped after ${MOST_SECONDS} seconds: a script or the map takes too long`;
    const timer = setTimeout(finish, MOST_SECONDS * 1000, { problem, crashed: true });
    asked.onmessage = (event) => finish(event.data);
    asked.onerror = () => finish({ problem: "worker.js could not be loaded", crashed: true });
    asked.postMessage(request);
  });
}

/** @param {string[]} request */
function ask(...request) {
  const answer = queue.then(() => send(request));
  queue = answer.catch(() => {});
  return answer;
}

/**
 * Texts and paint go apart from the rest, since Lua takes long to read them out of JSON.
 * @param {Project} project
 */
function argumentsOf(project) {
  const files = project.files.map(({ name, use }) => ({ name, use }));
  const strokes = project.files.find((file) => file.use === "map")?.strokes ?? [];
  const texts = project.files.map((file) => file.text);
  return [JSON.stringify({ ...project, files }), JSON.stringify(strokes), ...texts];
}

/**
 * @param {Project} project
 * @returns {Promise<Drawing>}
 */
export async function draw(project) {
  const answer = await ask("draw", ...argumentsOf(project));
  if (answer.length > LONGEST_DRAWING) throw new Error("the picture is too large to show");
  return JSON.parse(answer);
}

/**
 * What lies at a place of the last drawing.
 * @param {Place} place
 * @returns {Promise<Spot | null>}
 */
export async function point(place) {
  return JSON.parse(await ask("point", JSON.stringify(place)));
}

/**
 * The map with its paint, as a Lua file.
 * @param {Project} project
 */
export function serialize(project) {
  return ask("serialize", ...argumentsOf(project));
}
