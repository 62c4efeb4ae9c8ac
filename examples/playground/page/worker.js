// Answers the page's requests on a thread of its own, so that no script or map can freeze the page.
import json from "dkjson.lua";
import cache from "../lua/playground/cache.lua";
import check from "../lua/playground/check.lua";
import explain from "../lua/playground/explain.lua";
import lineOfKey from "../lua/playground/line_of_key.lua";
import loadMap from "../lua/playground/load_map.lua";
import picture from "../lua/playground/picture.lua";
import requests from "../lua/playground/requests.lua";
import scene from "../lua/playground/scene.lua";
import { LuaError, startLua } from "./lua.js";

const ANSWER = `return require("playground.requests")[...](select(2, ...))`;

const started = startLua({
  dkjson: json,
  "playground.cache": cache,
  "playground.check": check,
  "playground.explain": explain,
  "playground.line_of_key": lineOfKey,
  "playground.load_map": loadMap,
  "playground.picture": picture,
  "playground.requests": requests,
  "playground.scene": scene,
});

/** @param {MessageEvent<string[]>} event The request's name and its arguments. */
self.onmessage = async (event) => {
  try {
    const run = await started;
    postMessage({ answer: run(ANSWER, ...event.data) });
  } catch (error) {
    const problem = error instanceof Error ? error.message : String(error);
    postMessage({ problem, crashed: !(error instanceof LuaError) });
  }
};
