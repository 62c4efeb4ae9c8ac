// A link holds a whole project after its #, which browsers do not send to the server.
import { MOST_BYTES, newId, toProject } from "./project.js";

/** @import { Project } from "./project.js" */

// Browsers refuse an address of one or two million characters.
const LONGEST_LINK = 1e6;

/**
 * @param {Project} project
 * @returns {Promise<string>}
 */
export async function pack(project) {
  const json = new Blob([JSON.stringify({ ...project, id: undefined, changed: undefined })]);
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = await new Response(packed).bytes();
  const text = bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  if (json.size > MOST_BYTES || text.length > LONGEST_LINK) {
    throw new Error("the project is too large for a link. Download it, and send the file");
  }
  return text;
}

/**
 * @param {string} text
 * @returns {Promise<Project>}
 */
export async function unpack(text) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  let data;
  try {
    const packed = new Blob([Uint8Array.fromBase64(text, { alphabet: "base64url" })]).stream();
    const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    data = await new Response(json).json();
  } catch {
    const tooLarge = `it holds more than ${MOST_BYTES / 1e6} MB`;
    throw new Error(size > MOST_BYTES ? tooLarge : "it is damaged or cut off");
  }
  return { ...toProject(data), id: newId() };
}
