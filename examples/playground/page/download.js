// Hands files to the user.
import { strToU8, zipSync } from "fflate";
import { element } from "./dom.js";
import { serialize } from "./engine.js";

/** @import { Project } from "./project.js" */

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Downloads a zip of every file and, if the map was painted, of the painted map. If that map
 * cannot be made, it throws after downloading the rest.
 * @param {Project} project
 */
export async function downloadProject(project) {
  const texts = new Map(project.files.map(({ name, text }) => [name, text]));
  const map = project.files.find((file) => file.use === "map");
  try {
    if (map?.strokes.length) {
      let stem = map.name.replace(/\.\w+$/, "");
      do stem += "-painted";
      while (texts.has(`${stem}.lua`));
      texts.set(`${stem}.lua`, await serialize(project));
    }
  } finally {
    const entries = [...texts].map(([name, text]) => [`playground/${name}`, strToU8(text)]);
    // Compressing a large map would hold up the page.
    download("playground.zip", zipSync(Object.fromEntries(entries), { level: 0 }).slice());
  }
}
