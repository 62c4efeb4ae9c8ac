// Finds and makes elements. Text only ever enters the page as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} id Of a button.
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id, HTMLButtonElement).onclick = action;
}

/**
 * @param {string} id
 * @param {unknown} shown
 */
export function showIf(id, shown) {
  byId(id, HTMLElement).hidden = !shown;
}

/**
 * Leaves the options alone if they are the same, since replacing them closes an open menu.
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {string} chosen
 */
export function setOptions(select, names, chosen) {
  const old = [...select.options].map((option) => option.value);
  if (JSON.stringify(old) !== JSON.stringify(names)) {
    select.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  select.selectedIndex = Math.max(0, names.indexOf(chosen));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Shows a message above the panes until it is dismissed. An empty one hides it.
 * @param {string} text
 */
export function notify(text) {
  byId("notice-text", HTMLElement).textContent = text;
  showIf("notice", text);
}
