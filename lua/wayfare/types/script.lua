---@meta

---@class wayfare
---@field remove wayfare.Remove In a table that a script returns, deletes the key that it stands at.
---@field append fun(...: any): any[] Only in a script: adds items to a list of the rules.
---@field state table Only in a script: plain data and cells that all share, and the game saves.
local wf = {}

---The type of `wf.remove`.
---@class wayfare.Remove

---What the scripts returned, merged: a plain table. Its functions are guarded: each call runs in
---the scripts' own Lua state with a fresh budget, and raises "script:line: cause" if it fails.
---@alias wayfare.Rules table<any, any>

---@class wayfare.RulesetOptions
---@field memory? number The most bytes that the scripts can hold together. Default 16e6.
---@field instructions? number The budget for loading each script, and for each call. Default 1e7.
---@field seconds? number The most processor time for the same. Default 1 + instructions / 1e7.
---@field read? fun(path: string): string?, string? Gives a file's text, or nil and the cause.
---@field print? fun(line: string, script: string) Gets what scripts print. Default: prints it.
---@field expose? table<string, any> Functions and data that scripts get as globals.
---@field state? wayfare.RuleState Replaces the content of `wf.state`, once the scripts have loaded.

---A saved `wf.state`: plain data that any JSON library keeps.
---@class wayfare.RuleState
---@field format integer 1
---@field state table

---What `wf.writable` gives. It is of use only as an argument of a script's function.
---@class wayfare.Writable

---A value that one mod set and a later mod changed.
---@class wayfare.RuleConflict
---@field key string The value's place, such as "movement.boat.cost.ice".
---@field earlier string The script that was overruled.
---@field later string The script that overruled it.
---@field old any The value before the later script.
---@field new any The value after it; nil if it was removed.

---What a mod's about.lua returns, with any keys of its own, and where its script is.
---@class wayfare.Mod
---@field name string By default the name of its folder.
---@field path string Its mod.lua.
---@field version? string For the game to show. Wayfare does not read it.
---@field needs? string[] Mods that must be there. It comes after them.
---@field after? string[] Mods that it comes after, if they are there.

---A script's path or an entry of `wf.order_mods`, or a list of either.
---@alias wayfare.Scripts string|wayfare.Mod|(string|wayfare.Mod)[]

---@class wayfare.OrderOptions
---@field read? fun(path: string): string?, string? Gives a file's text, or nil and the cause.

---Reads the about.lua of each folder, and orders the mods for `wf.ruleset`. The given order is
---kept, except where `needs` or `after` moves a mod later.
---@param folders string[]
---@param options? wayfare.OrderOptions
---@return wayfare.Mod[]? mods
---@return string? problem A bad about.lua, a missing need, a cycle, or two mods of one name.
function wf.order_mods(folders, options) end

---Runs rule scripts in a Lua state of their own, and lays each over those before it.
---@param paths wayfare.Scripts The base rules, then the mods.
---@param options? wayfare.RulesetOptions
---@return wayfare.Rules? rules
---@return string? problem "script:line: cause"
function wf.ruleset(paths, options) end

---Runs the scripts again in a new state and, if all succeed, replaces the content of `rules`. If
---one fails, `rules` stays as it is. Movers and visions keep the rules that they were made from.
---`wf.state` is carried over.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@param paths? wayfare.Scripts Other scripts to use from now on.
---@return wayfare.Rules? rules The same table.
---@return string? problem "script:line: cause"
function wf.reload_rules(rules, paths) end

---Passed to a script's function in place of the map, lets that call edit it. If the call fails, the
---map and `wf.state` are as they were.
---@param map wayfare.Map
---@return wayfare.Writable
function wf.writable(map) end

---The scripts' `wf.state`, for the option `state` of `wf.ruleset`. It raises if that holds anything
---but plain data and cells.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@return wayfare.RuleState
function wf.rule_state(rules) end

---The script that last set or removed a value; for a table, the last that set anything in it.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@param key string|any[] Such as "movement.boat.steps[2].cost", or a list of the keys.
---@return string? script Its path, or nil if no script set the value.
function wf.rule_source(rules, key) end

---The values that two mods both change, in the order of the later mods, then by key. The first
---script is the base game, which every mod may overrule.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@return wayfare.RuleConflict[]
function wf.rule_conflicts(rules) end
