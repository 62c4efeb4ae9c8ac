-- Rule sets made from texts, with no files.
local assert = require("luassert")
local wf = require("wayfare")

local scripts = {}

-- The options, with a `read` that finds texts by path in `files`.
function scripts.reading(files, options)
  local all = {
    read = function(path)
      return files[path], "no such file"
    end,
  }
  for key, value in pairs(options or {}) do
    all[key] = value
  end
  return all
end

-- What wf.ruleset gives for these texts, which are named base.lua, mod1.lua, mod2.lua and so on.
-- Each has `wf` at hand.
function scripts.try(texts, options)
  local files, paths = {}, {}
  for i, text in ipairs(type(texts) == "string" and { texts } or texts) do
    paths[i] = i == 1 and "base.lua" or ("mod%d.lua"):format(i - 1)
    files[paths[i]] = 'local wf = require "wayfare"; ' .. text
  end
  return wf.ruleset(paths, scripts.reading(files, options))
end

function scripts.load(texts, options)
  local rules, problem = scripts.try(texts, options)
  assert.is_nil(problem)
  return rules
end

-- The message with which the texts fail to load.
function scripts.problem(texts, options)
  local rules, problem = scripts.try(texts, options)
  assert.is_nil(rules)
  return problem
end

-- A guarded function with this body, whose first line is line 1 of base.lua.
function scripts.func(body, options)
  return scripts.load("return { run = function(...) " .. body .. "\nend }", options).run
end

return scripts
