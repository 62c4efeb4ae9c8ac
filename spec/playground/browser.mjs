// Serves the built site on loopback, and drives it in Chromium. The benchmark uses this too.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

// `require` follows NODE_PATH, by which ./dev leads to the libraries, and `import` does not.
export const require = createRequire(import.meta.url);

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = `${root}build/playground/site`;

/** The server ends when its input does, so it cannot outlive this process. */
async function serve() {
  const options = [`--servedir=${site}`, "--serve=127.0.0.1:0"];
  const server = spawn("esbuild", options);
  await once(server, "spawn");
  for await (const line of createInterface(server.stderr)) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (address) return { server, address };
  }
  throw new Error("the server printed no address");
}

export async function startBrowser() {
  const browser = await require("playwright-core").chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    // Chromium's sandbox does not start as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
  const { server, address } = await serve();
  server.stderr.resume();
  async function stop() {
    await browser.close();
    server.stdin.end();
  }
  return { browser, address, stop };
}

/** Waits until the picture shows every change so far. */
export function drawn(page) {
  return page.locator('#map-pane[aria-busy="false"]').waitFor();
}
