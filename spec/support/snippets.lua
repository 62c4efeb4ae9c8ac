-- Runs the examples in a page of Markdown, in the current folder.
--
--   * The `lua` blocks run in order as one program, so locals carry over.
--   * `print(x) --> text` states what that line prints. Lines that hold only `--> text` state what
--     their block has printed since its last such claim. Any run of white space equals one space.
--   * A `lua` block that begins `-- file: PATH` is written to that path instead of being run.
--   * In a `console` block, each `$ command` is run and must print the lines that follow it, where
--     a line `...` stands for any lines.
local command = require("spec.support.command")
local shell = require("spec.support.shell")

local snippets = {}

-- The fenced blocks, as { language, first line's number, lines }.
local function blocks_of(text)
  local blocks, open, number = {}, nil, 0
  for line in (text .. "\n"):gmatch("(.-)\r?\n") do
    number = number + 1
    local indent, language = line:match("^(%s*)```(%S*)")
    if open and language == "" then
      open = nil
    elseif open then
      table.insert(open.lines, line:sub(open.indent + 1))
    elseif language then
      open = { language = language, first = number + 1, indent = #indent, lines = {} }
      blocks[#blocks + 1] = open
    end
  end
  return blocks
end

local function squeeze(text)
  return text:gsub("%s+", " "):match("^ ?(.-) ?$")
end

-- Appends the block's claims: each has its `line`, its `text`, and the lines it speaks of.
local function add_claims(claims, block)
  local since, previous = block.first, nil
  for i, line in ipairs(block.lines) do
    local number = block.first + i - 1
    local code, text = line:match("^(.-)%-%->(.*)$")
    if code and not code:find("%S") and previous then
      previous.text = previous.text .. " " .. text
    elseif code then
      previous = { line = number, from = code:find("print") and number or since, text = text }
      claims[#claims + 1] = previous
    else
      previous = nil
    end
    since = code and number + 1 or since
  end
end

local function check_claim(page, claim, printed)
  local texts = {}
  for _, entry in ipairs(printed) do
    if entry.line >= claim.from and entry.line <= claim.line then
      texts[#texts + 1] = entry.text
    end
  end
  local found = squeeze(table.concat(texts, " "))
  if found ~= squeeze(claim.text) or #texts == 0 then
    local fact = #texts == 0 and "nothing was printed" or ("it printed '%s'"):format(found)
    return ("%s:%d: the page says '%s', but %s"):format(page, claim.line, squeeze(claim.text), fact)
  end
end

local function as_pattern(lines)
  local parts = {}
  for i, line in ipairs(lines) do
    parts[i] = line == "..." and ".-" or line:gsub(" +$", ""):gsub("%p", "%%%0") .. "\n"
  end
  return "^" .. table.concat(parts):gsub("\n+$", "\n") .. "$"
end

local function run_console(page, block, problems)
  local steps = {}
  for i, line in ipairs(block.lines) do
    local last = steps[#steps]
    if line:find("^%$ ") then
      steps[#steps + 1] = { line = block.first + i - 1, typed = line:sub(3), shown = {} }
    elseif last and last.typed:find("\\$") then
      last.typed = last.typed .. "\n" .. line
    elseif last then
      table.insert(last.shown, line)
    end
  end
  local script = 'wayfare() { %s "$@"; }; lua() { command %s "$@"; }; { %s\n} 2>&1'
  for _, step in ipairs(steps) do
    local typed = step.typed:gsub("^%./dev ", "")
    local result = shell.run(script:format(command.line, shell.quote(shell.lua), typed), {
      folder = ".",
      env = { NO_COLOR = "1", COLUMNS = "100" },
    })
    if result.status > 2 or not result.out:gsub(" +\n", "\n"):find(as_pattern(step.shown)) then
      problems[#problems + 1] = ("%s:%d: the command printed:\n%s"):format(
        page,
        step.line,
        result.out
      )
    end
  end
end

-- The page as one program with the same line numbers. Other blocks become calls to `actions`.
local function program_of(page, text, problems)
  local lines, claims, actions = {}, {}, {}
  for _, block in ipairs(blocks_of(text)) do
    local path = block.language == "lua" and (block.lines[1] or ""):match("^%-%- file: (%S+)")
    for gap = #lines + 1, block.first - 1 do
      lines[gap] = ""
    end
    if path or block.language == "console" then
      lines[block.first] = ("do SNIPPET_ACTIONS[%d]() end"):format(#actions + 1)
      actions[#actions + 1] = function()
        if path then
          shell.write(path, table.concat(block.lines, "\n") .. "\n")
        else
          run_console(page, block, problems)
        end
      end
    elseif block.language == "lua" then
      for i, line in ipairs(block.lines) do
        lines[block.first + i - 1] = line
      end
      add_claims(claims, block)
    end
  end
  return table.concat(lines, "\n"), claims, actions
end

-- The line of the page that is running.
local function current_line(page)
  for level = 2, math.huge do
    local info = debug.getinfo(level, "Sl")
    if not info or info.source == "@" .. page then
      return info and info.currentline or 0
    end
  end
end

-- Returns what is wrong, as a list of "page:line: cause". It replaces the global `print`.
function snippets.run(page, text)
  local problems, printed = {}, {}
  local source, claims, actions = program_of(page, text, problems)
  rawset(_G, "SNIPPET_ACTIONS", actions)
  rawset(_G, "print", function(...)
    local texts = {}
    for i = 1, select("#", ...) do
      texts[i] = tostring((select(i, ...)))
    end
    printed[#printed + 1] = { line = current_line(page), text = table.concat(texts, " ") }
  end)
  local program, problem = (rawget(_G, "loadstring") or load)(source, "@" .. page)
  if program then
    local ok, raised = xpcall(program, function(message)
      message = tostring(message)
      local placed = message:sub(1, #page + 1) == page .. ":"
      return placed and message or ("%s:%d: %s"):format(page, current_line(page), message)
    end)
    problem = not ok and raised
  end
  if problem then
    problems[#problems + 1] = problem
    return problems
  end
  for _, claim in ipairs(claims) do
    problems[#problems + 1] = check_claim(page, claim, printed)
  end
  return problems
end

return snippets
