// The open project, and the events by which the parts of the page follow it.
import { toProject } from "./project.js";

/** @import { Project } from "./project.js" */

/** The open project. Only `open` replaces it; whoever changes it calls `changed`. */
export let project = toProject({ name: "", files: [] });

const events = new EventTarget();

/**
 * @param {"open" | "change"} type
 * @param {() => unknown} listener
 */
export function on(type, listener) {
  events.addEventListener(type, listener);
}

/** @param {Project} opened */
export function open(opened) {
  project = opened;
  events.dispatchEvent(new Event("open"));
}

export function changed() {
  events.dispatchEvent(new Event("change"));
}
