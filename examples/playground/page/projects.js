// Choosing, saving, sharing and deleting projects. The address says which is open: after its #
// stands example=NAME, work=ID or link=DATA.
import { byId, element, messageOf, notify, onClick, showIf } from "./dom.js";
import { downloadProject } from "./download.js";
import { examples } from "./examples.js";
import { showFile } from "./file_pane.js";
import { pack, unpack } from "./link.js";
import { readFiles, withFiles } from "./open_files.js";
import { toProject } from "./project.js";
import { changed, on, open, project } from "./state.js";
import * as storage from "./storage.js";

const FIRST_EXAMPLE = "#example=realm";

const chooser = byId("project", HTMLSelectElement);

/** What follows the # for the open project. */
let address = "";

function listProjects() {
  const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const own = storage.list().map(({ id, name, changed }) => {
    return new Option(changed ? `${name} · ${dates.format(changed)}` : name, `#work=${id}`);
  });
  const given = [...examples].map(([key, { name }]) => new Option(name, `#example=${key}`));
  chooser.replaceChildren(
    ...(address.startsWith("#link=") ? [new Option(`${project.name} · shared`, address)] : []),
    element("optgroup", { label: "Your work", hidden: own.length === 0 }, ...own),
    element("optgroup", { label: "Examples" }, ...given),
  );
  chooser.value = address;
}

/** @param {string} hash */
function setAddress(hash) {
  address = hash;
  history.replaceState(null, "", hash);
  listProjects();
  byId("delete", HTMLButtonElement).disabled = !hash.startsWith("#work=");
  showIf("unsaved", storage.unsaved.has(project.id));
}

/** @param {string} hash */
async function projectAt(hash) {
  const [, kind, value] = hash.match(/^#(\w+)=(.*)/) ?? [];
  if (kind === "link") return unpack(value);
  if (kind === "work") return storage.load(value);
  if (kind === "example" && examples.has(value)) return toProject(examples.get(value));
  throw new Error("the address names no project");
}

/**
 * If the project cannot be opened, the open one stays.
 * @param {string} hash
 */
async function visit(hash) {
  try {
    open(await projectAt(hash));
    setAddress(hash);
    notify("");
  } catch (error) {
    if (address) setAddress(address);
    else await visit(FIRST_EXAMPLE);
    notify(
      `The ${hash.startsWith("#link=") ? "link" : "project"} cannot be opened: ${messageOf(error)}.`,
    );
  }
}

/** Opens what the address names, or else the last work, or else an example. */
export function start(hash = location.hash) {
  const last = storage.list().find(({ changed }) => changed > 0);
  return visit(hash || (last ? `#work=${last.id}` : FIRST_EXAMPLE));
}

on("change", () => {
  const id = project.id;
  try {
    storage.save(project);
  } catch (error) {
    byId("unsaved-cause", HTMLElement).textContent = messageOf(error);
  }
  showIf("unsaved", storage.unsaved.has(project.id));
  if (project.id !== id) notify("Another tab has changed this project, so this is now a copy.");
  if (address !== `#work=${project.id}`) setAddress(`#work=${project.id}`);
});

addEventListener("hashchange", () => start());
addEventListener("beforeunload", (event) => {
  if (storage.unsaved.size > 0) event.preventDefault();
});

chooser.onchange = () => {
  location.hash = chooser.value;
};

/**
 * Runs an action, and shows why it failed if it does.
 * @param {string} failure
 * @param {() => Promise<unknown>} action
 */
async function attempt(failure, action) {
  notify("");
  try {
    await action();
  } catch (error) {
    notify(`${failure}: ${messageOf(error)}.`);
  }
}

/** @param {File[]} chosen */
function openFiles(chosen) {
  attempt("Nothing was opened", async () => {
    const files = await readFiles(chosen);
    const { merged, added, replaced } = withFiles(project, files);
    if (replaced.length > 0 && !confirm(`Replace ${replaced.join(", ")} in this project?`)) return;
    open(merged);
    showFile(added[0]);
    changed();
    const garbled = files.filter(({ text }) => text.includes("\uFFFD")).map(({ name }) => name);
    if (garbled.length > 0) {
      notify(`Some characters of ${garbled.join(", ")} were lost. Save as UTF-8, and open again.`);
    }
  });
}

for (const kind of ["files", "folder"]) {
  const input = byId(kind, HTMLInputElement);
  onClick(`open-${kind}`, () => input.click());
  input.onchange = () => {
    if (input.files?.length) openFiles([...input.files]);
    input.value = "";
  };
}

// Left alone, a dropped file would replace the page, or be pasted into the editor.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    openFiles([...event.dataTransfer.files]);
  },
  { capture: true },
);

onClick("download", () => attempt("The zip lacks the painted map", () => downloadProject(project)));

onClick("share", () =>
  attempt("There is no link", async () => {
    const link = byId("link", HTMLInputElement);
    link.value = new URL(`#link=${await pack(project)}`, location.href).href;
    byId("sharing", HTMLDialogElement).showModal();
    link.select();
  }),
);

onClick("copy", () =>
  attempt("The link was not copied", () =>
    navigator.clipboard.writeText(byId("link", HTMLInputElement).value),
  ),
);

onClick("delete", () =>
  attempt("It was not deleted", async () => {
    if (!confirm(`Delete ${project.name} from this browser?`)) return;
    storage.remove(project.id);
    await start("");
  }),
);

onClick("dismiss", () => notify(""));
