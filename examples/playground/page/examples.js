// The projects to start from: the example games and generators, with units placed.
import chessMap from "../../chess/map.lua";
import chessRules from "../../chess/rules.lua";
import civilizationMap from "../../civilization/map.lua";
import civilizationRules from "../../civilization/rules.lua";
import cryptMap from "../../crypt/map.lua";
import cryptRules from "../../crypt/rules.lua";
import d20Map from "../../d20/map.lua";
import d20Rules from "../../d20/rules.lua";
import emblemMap from "../../emblem/map.lua";
import emblemRules from "../../emblem/rules.lua";
import caves from "../../generators/caves.lua";
import rooms from "../../generators/rooms.lua";
import world from "../../generators/world.lua";
import heightsMap from "../../heights/map.lua";
import heightsRules from "../../heights/rules.lua";
import mechsMap from "../../mechs/map.lua";
import mechsRules from "../../mechs/rules.lua";
import realmBase from "../../realm/base.lua";
import realmMap from "../../realm/map.lua";
import realmFireAbout from "../../realm/mods/fire/about.lua";
import realmFireMod from "../../realm/mods/fire/mod.lua";
import realmSiegeCatapult from "../../realm/mods/siege/catapult.lua";
import realmSiegeMod from "../../realm/mods/siege/mod.lua";
import realmWinterMod from "../../realm/mods/winter/mod.lua";
import skirmishBoards from "../../skirmish/boards.lua";
import skirmishWinter from "../../skirmish/mods/winter.lua";
import skirmishRulesBase from "../../skirmish/rules/base.lua";
import valleyMap from "../../valley/map.lua";
import valleyRules from "../../valley/rules.lua";
import wesnothMap from "../../wesnoth/map.lua";
import wesnothRules from "../../wesnoth/rules.lua";
import explorer from "../starters/explorer.lua";
import skirmishMap from "../starters/skirmish_map.lua";

/** @import { ProjectFile, ProjectInput } from "./project.js" */

/**
 * @param {ProjectFile["use"]} use
 * @param {Record<string, string>} texts By name.
 */
function used(use, texts) {
  return Object.entries(texts).map(([name, text]) => ({ name, text, use }));
}

/**
 * @param {string} rules
 * @param {string} map
 */
function game(rules, map) {
  return [...used("rules", { "rules.lua": rules }), ...used("map", { "map.lua": map })];
}

/** @type {Map<string, ProjectInput>} */
export const examples = new Map(
  Object.entries({
    realm: {
      name: "Realm, with mods",
      files: [
        ...used("rules", { "base.lua": realmBase, "winter/mod.lua": realmWinterMod }),
        ...used("other", {
          "siege/mod.lua": realmSiegeMod,
          "siege/catapult.lua": realmSiegeCatapult,
          "fire/mod.lua": realmFireMod,
          "fire/about.lua": realmFireAbout,
        }),
        ...used("map", { "map.lua": realmMap }),
      ],
      unit: "infantry",
      enemy: "infantry",
      from: [3, 3],
      goal: [10, 2],
      enemies: [[10, 6]],
      allies: [[2, 3]],
      sight: 8,
    },
    valley: {
      name: "Valley",
      files: game(valleyRules, valleyMap),
      unit: "infantry",
      enemy: "infantry",
      from: [4, 5],
      goal: [16, 3],
      enemies: [[17, 10]],
    },
    wesnoth: {
      name: "Like Wesnoth",
      files: game(wesnothRules, wesnothMap),
      unit: "spearman",
      enemy: "spearman",
      from: [2, 4],
      goal: [12, 2],
      enemies: [[13, 6]],
    },
    emblem: {
      name: "Like Fire Emblem",
      files: game(emblemRules, emblemMap),
      unit: "infantry",
      from: [4, 4],
      goal: [15, 2],
      enemies: [[12, 7]],
      allies: [[7, 5]],
    },
    civilization: {
      name: "Like Civilization",
      files: game(civilizationRules, civilizationMap),
      unit: "warrior",
      enemy: "warrior",
      from: [5, 4],
      goal: [11, 1],
      enemies: [[10, 5]],
    },
    d20: {
      name: "Like d20",
      files: game(d20Rules, d20Map),
      unit: "fighter",
      from: [3, 2],
      goal: [13, 1],
      enemies: [[14, 8]],
      points: 6,
    },
    mechs: {
      name: "Like BattleTech",
      files: game(mechsRules, mechsMap),
      unit: "walking",
      enemy: "walking",
      from: [2, 3],
      goal: [9, 1],
      enemies: [[11, 6]],
    },
    chess: {
      name: "Chess pieces",
      files: game(chessRules, chessMap),
      unit: "knight",
      from: [2, 5],
      goal: [7, 0],
      points: 1,
      // Danger is a move and then an attack, which is not how a piece captures.
      show: { danger: false },
    },
    heights: {
      name: "Heights",
      files: game(heightsRules, heightsMap),
      unit: "soldier",
      from: [3, 6],
      goal: [3, 2],
    },
    crypt: {
      name: "Crypt, for sight",
      files: game(cryptRules, cryptMap),
      unit: "hero",
      from: [11, 4],
      sight: 9,
    },
    skirmish: {
      name: "Skirmish",
      files: [
        ...used("rules", { "base.lua": skirmishRulesBase }),
        ...used("other", { "winter.lua": skirmishWinter, "boards.lua": skirmishBoards }),
        ...used("map", { "map.lua": skirmishMap }),
      ],
      unit: "horse",
      points: 4,
      from: [7, 6],
      goal: [16, 3],
      enemies: [[13, 10]],
    },
    caves: { name: "Generated caves", files: game(explorer, caves), sight: 12 },
    rooms: { name: "Generated rooms", files: game(explorer, rooms), sight: 12 },
    world: {
      name: "Generated world",
      files: game(explorer, world),
      from: [25, 18],
      show: { view: false },
    },
  }),
);
