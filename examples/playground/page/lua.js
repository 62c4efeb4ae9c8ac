// Lua with wayfare inside: the other side of host.c.
import instantiate from "wayfare-wasm";

const PRELOAD = `local name, text = ...
package.preload[name] = assert(load(text, "=" .. name))`;

/**
 * @param {Record<string, string>} modules The text of each module that `require` should find.
 * @returns {Promise<(chunk: string, ...texts: string[]) => string>} Runs a chunk with arguments,
 *   and gives its result as text. An error in Lua is thrown as a `LuaError`.
 */
export async function startLua(modules) {
  const wasm = await instantiate({ locateFile: (name) => new URL(name, import.meta.url).href });
  const state = wasm._start_lua();

  /** @param {string[]} texts */
  function run(...texts) {
    for (const text of texts) {
      const bytes = new TextEncoder().encode(text);
      const address = wasm._malloc(bytes.length + 1);
      if (!address) throw new Error("not enough memory");
      wasm.HEAPU8.set(bytes, address);
      wasm._push(state, address, bytes.length);
      wasm._free(address);
    }
    const succeeded = wasm._run(state);
    const result = wasm.UTF8ToString(wasm._take(state));
    if (!succeeded) throw new LuaError(result);
    return result;
  }

  // There is no file system, so `require` must look only in package.preload.
  run("package.searchers = { package.searchers[1] }");
  for (const [name, text] of Object.entries(modules)) run(PRELOAD, name, text);
  return run;
}

/** After this error the Lua state is still sound. After any other it is not. */
export class LuaError extends Error {}
