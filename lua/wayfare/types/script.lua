---@meta

---@class wayfare
---@field remove wayfare.Remove As a value in a table that a script returns, deletes that key.
---@field append fun(...: any): any[] Only in a script: in place of a list, adds these items to it.
---@field state table Only in a script: a table that all scripts share, and that the game saves.
local wf = {}

---The type of `wf.remove`.
---@class wayfare.Remove

---What the scripts returned, merged into one plain table. Each call of one of its functions runs in
---the scripts' sandbox with a fresh budget, and raises "script:line: cause" if it fails.
---@alias wayfare.Rules table<any, any>

---The limits of the sandbox in which scripts run, and what they are given.
---@class wayfare.RulesetOptions
---@field memory? number The most bytes that the scripts can hold together. Default 16e6.
---@field instructions? number The most for loading one script, and for one call. Default 1e7.
---@field seconds? number The most processor time for each of those. Default 1 + instructions / 1e7.
---@field read? fun(path: string): string?, string? Gives a file's text, or nil and the cause.
---@field print? fun(line: string, script: string) Gets what scripts print. Default: prints it.
---@field expose? table<string, any> Functions and data that scripts get as globals.
---@field state? wayfare.RuleState Replaces the content of `wf.state`, once the scripts have loaded.

---A saved `wf.state`: plain data that any JSON library keeps.
---@class wayfare.RuleState
---@field format integer The version of the format: 1.
---@field state table The content of `wf.state`.

---What `wf.writable` gives. Its only use is to be passed to a script's function.
---@class wayfare.Writable

---A value that one mod set and a later mod changed.
---@class wayfare.RuleConflict
---@field key string The value's place, such as "movement.boat.cost.ice".
---@field earlier string The script that was overruled.
---@field later string The script that overruled it.
---@field old any The value before the later script.
---@field new any The value after it; nil if it was removed.

---A mod, as `wf.order_mods` lists it: the table from its about.lua, with any keys of its own, and
---with `name` and `path` filled in.
---@class wayfare.Mod
---@field name string By default the name of its folder.
---@field path string The path of its mod.lua.
---@field version? string For the game to show. wayfare does not read it.
---@field needs? string[] Mods that it cannot work without. It is loaded after them.
---@field after? string[] Mods that it is loaded after, if they are there.

---A script's path or an entry of `wf.order_mods`, or a list of either.
---@alias wayfare.Scripts string|wayfare.Mod|(string|wayfare.Mod)[]

---How `wf.order_mods` reads its files.
---@class wayfare.OrderOptions
---@field read? fun(path: string): string?, string? Gives a file's text, or nil and the cause.

---Reads the about.lua of each folder, and orders the mods for `wf.ruleset`. The given order is
---kept, except where `needs` or `after` moves a mod later.
---@param folders string[]
---@param options? wayfare.OrderOptions
---@return wayfare.Mod[]? mods
---@return string? problem A missing mod.lua or need, a bad about.lua, a cycle, or a repeated name.
function wf.order_mods(folders, options) end

---Runs rule scripts in a sandbox, and merges what they return into one table. Where two set the
---same value, the later one wins.
---@param paths wayfare.Scripts The base rules, then the mods.
---@param options? wayfare.RulesetOptions
---@return wayfare.Rules? rules
---@return string? problem "script:line: cause"
function wf.ruleset(paths, options) end

---Runs the scripts again in a new sandbox and, if all succeed, replaces the content of `rules`. If
---one fails, `rules` stays as it is. Movers and visions keep the rules that they were made from.
---`wf.state` is carried over.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@param paths? wayfare.Scripts Other scripts to use from now on.
---@return wayfare.Rules? rules The same table.
---@return string? problem "script:line: cause"
function wf.reload_rules(rules, paths) end

---Lets one call of a script's function edit a map: pass the result in place of the map. If that
---call fails, the map and `wf.state` go back to what they were. In `expose` it is an error.
---@param map wayfare.Map
---@return wayfare.Writable
function wf.writable(map) end

---The scripts' `wf.state`, for saving. Pass it back as the option `state` of `wf.ruleset`. It
---raises an error if `wf.state` holds anything but plain data and cells.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@return wayfare.RuleState
function wf.rule_state(rules) end

---The script that last set or removed a value; for a table, the last that set anything in it.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@param key string|any[] Such as "movement.boat.steps[2].cost", or a list of the keys.
---@return string? script Its path, or nil if no script set the value.
function wf.rule_source(rules, key) end

---The values that one mod set and a later one changed, ordered by the later mod and then by key.
---The first script counts as the base game, and changing its values is no conflict.
---@param rules wayfare.Rules What `wf.ruleset` returned.
---@return wayfare.RuleConflict[]
function wf.rule_conflicts(rules) end
