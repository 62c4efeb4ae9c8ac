-- Finds the undefined globals that scripts use as values while they load, as in `zoc = stop`.
--
-- To read one is no mistake in itself (`count = count or 0`, `if jit then`). So a name is reported
-- only if the script read it, and its text has the name standing alone as a value.
local files = require("wayfare.files")
local lexer = require("wayfare.lexer")

local WORDS = { ["false"] = "false", ["true"] = "true", none = "nil", null = "nil" }

---Overwrites a comment with spaces and a string with quotes, and keeps their line ends.
---@param token string
---@param is_comment boolean
---@return string
local function blank(token, is_comment)
  return (token:gsub("[^\n]", is_comment and " " or '"'))
end

---Whether the word between these positions is a whole value that is assigned, or an item of a list.
---@param code string
---@param first integer
---@param after integer
---@return boolean
---@return string? key
local function stands_alone(code, first, after)
  local before, word = code:sub(math.max(1, first - 80), first - 1), code:match("^%s*(%a+)", after)
  if before:find("[{,]%s*$") then
    return code:find('^[%w_%s,"]-}', after) ~= nil and code:find("^%s*[,}]", after) ~= nil
  end
  local ends = word and word ~= "and" and word ~= "or" or code:find("^%s*[,;}]", after)
  local is_assigned = before:find("[^=~<>]=%s*$") and not before:find("local%s[%w_%s,]*=%s*$")
  return ends and is_assigned or false, before:match("([%w_]+)%s*=%s*$")
end

---@param name string
---@return string
local function advice(name)
  local word = WORDS[name:lower()]
  local hint = word and ("did you mean %s?"):format(word)
    or ('write "%s" for text, or use --expose if the game defines it'):format(name)
  return ("%s is not defined, so it is nil (%s)"):format(name, hint)
end

---@param file { path: string, text: string, undefined: table<string, boolean> }
---@param findings wayfare.lint.Finding[]
local function search(file, findings)
  local code, line = lexer.replace(file.text, blank), 1
  for gap, first, name, after in code:gmatch("([^%w_]*)()([%w_]*)()") do
    line = line + select(2, gap:gsub("\n", ""))
    if file.undefined[name] then
      local alone, key = stands_alone(code, first, after)
      if alone then
        findings[#findings + 1] =
          { level = "warning", script = file.path, line = line, key = key, message = advice(name) }
      end
    end
  end
end

---@param paths string[]
---@param options wayfare.RulesetOptions
---@return wayfare.script.Options watching The options, made to watch one loading of the paths.
---@return fun(): wayfare.lint.Finding[] list What that loading has shown.
return function(paths, options)
  local read, next_script, undefined, watching = {}, 1, {}, {}
  for key, value in pairs(options) do
    watching[key] = value
  end
  function watching.read(path)
    local text, cause = (options.read or files.read)(path)
    -- A script shares its globals with the files that it requires.
    if path == paths[next_script] then
      next_script, undefined = next_script + 1, {}
    end
    read[#read + 1] = text and { path = path, text = text, undefined = undefined } or nil
    return text, cause
  end
  function watching.undefined(name)
    undefined[name] = true
  end
  local function list()
    local findings = {}
    for _, file in ipairs(read) do
      if next(file.undefined) then
        search(file, findings)
      end
    end
    return findings
  end
  return watching, list
end
