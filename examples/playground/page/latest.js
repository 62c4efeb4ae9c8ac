/**
 * Wraps slow work so that calls do not pile up: of those made while it runs, only the last is kept.
 * @template {unknown[]} A
 * @param {(...values: A) => Promise<void>} work
 * @returns {(...values: A) => Promise<void>}
 */
export function latestOnly(work) {
  /** @type {A | undefined} */
  let waiting;
  let running = false;
  return async (...values) => {
    waiting = values;
    if (running) return;
    running = true;
    try {
      while (waiting) {
        const next = waiting;
        waiting = undefined;
        await work(...next);
      }
    } finally {
      running = false;
    }
  };
}
