-- The operations of rule sets.
local catalog = require("spec.trust.inside.operations.catalog")
local injector = require("spec.trust.inside.injector")
local wf = require("wayfare")

local call, define = catalog.call, catalog.define
local SQUARES = catalog.SQUARES

local FILES = {
  ["base.lua"] = [[
    local wf = require("wayfare")
    return { cost = { plain = 1 }, home = wf.square(1, 2), walk = function(map, from, to)
      return map:mover({ default = 1 }):path(from, to):cells(), twice(map.width), function() end
    end }]],
  ["edit.lua"] = [[
    local wf = require("wayfare")
    return { edit = function(map, from, to)
      wf.state.edits = { (wf.state.edits or { 0 })[1] + 1 }
      map:set_terrain(from, "lava")
      map:layer("soot"):fill(2)
      map:link("tunnel", from, to, 3)
      map:set_edge("fence", from, map:neighbors(from)[1], true)
      return wf.state.edits
    end }]],
  ["bad.lua"] = 'return require("absent.module")',
  ["mod.lua"] = "return function(rules) rules.cost.plain = 2 end",
  ["hooks.lua"] = [[
    local wf = require("wayfare")
    print("loading")
    return { cost = { plain = 3 }, hooks = wf.append(function() end) }]],
  ["about.lua"] = 'return { name = "first", version = "1", needs = { "b" }, after = { "c" } }',
}

local function read(path)
  return FILES[path]
end

local SCRIPTS = { "base.lua", "mod.lua" }
local OPTIONS = { read = read, expose = {} }
function OPTIONS.expose.twice(number)
  return { number, number }
end

call("rules", "loading a rule set", { SQUARES }, function()
  return wf.ruleset, SCRIPTS, OPTIONS
end)
call("rules", "loading a script that fails", { SQUARES }, function()
  return wf.ruleset, "bad.lua", OPTIONS
end)
call("rules", "calling a script", { SQUARES }, function(_, map, from, to)
  local walk = assert(wf.ruleset(SCRIPTS, OPTIONS)).walk
  injector.include_script(walk)
  return walk, map, from, to
end)
define("rules", "a writable call", { SQUARES }, function(_, map, from, to)
  local rules = assert(wf.ruleset("edit.lua", OPTIONS))
  injector.include_script(rules.edit)
  return function()
    return rules.edit(wf.writable(map), from, to)
  end, map
end)
define("rules", "reloading a rule set", { SQUARES }, function()
  local rules = assert(wf.ruleset("base.lua", OPTIONS))
  return function()
    return wf.reload_rules(rules, SCRIPTS)
  end, rules
end)

call("rules", "ordering mods", { SQUARES }, function()
  return wf.order_mods, { "", "mods/b" }, { read = read }
end)
call("rules", "a mod that appends, with a saved state", { SQUARES }, function(_, _, from)
  local mod = { name = "a", path = "hooks.lua", version = "1", needs = {}, after = {} }
  local saved = assert(wf.ruleset("state", {
    read = function()
      return 'require("wayfare").state.at = { at } return {}'
    end,
    expose = { at = from },
  }))
  local options = { read = read, print = type, state = wf.rule_state(saved) }
  options.memory, options.instructions, options.seconds = 4e6, 1e6, 60
  return wf.ruleset, mod, options
end)
call("rules", "asking about a rule set", { SQUARES }, function(_, map, from, to)
  local rules = assert(wf.ruleset({ "edit.lua", "base.lua", "mod.lua" }, OPTIONS))
  rules.edit(wf.writable(map), from, to)
  injector.include_script(rules.edit)
  return function()
    return wf.rule_state(rules), wf.rule_source(rules, "cost.plain"), wf.rule_conflicts(rules)
  end
end)
