-- Runs programs as a user would, in scratch folders.
local lfs = require("lfs")

local shell = {}

-- The interpreter that runs the specs, and the project's folder.
shell.lua = os.getenv("WAYFARE_INTERPRETER") or "lua"
shell.root = os.getenv("WAYFARE_ROOT") or lfs.currentdir()

function shell.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

-- The file's text, or nil.
function shell.read(path)
  local file = io.open(path, "rb")
  local text = file and file:read("*a")
  return file and file:close() and text
end

-- Runs a line of shell with no input. Options: `folder` to run in, and `env`, where false unsets.
-- Returns { status =, out =, err = }.
function shell.run(line, options)
  options = options or {}
  local setup = { "cd " .. shell.quote(options.folder or shell.root) }
  for name, value in pairs(options.env or {}) do
    setup[#setup + 1] = value and ("export %s=%s"):format(name, shell.quote(value))
      or "unset " .. name
  end
  local errors = os.tmpname()
  local script = '(%s && {\n%s\n}) </dev/null 2>%s; printf " %%s" "$?"'
  local pipe =
    assert(io.popen(script:format(table.concat(setup, " && "), line, shell.quote(errors))))
  local out, status = pipe:read("*a"):match("^(.*) (%d+)$")
  pipe:close()
  local err = shell.read(errors)
  os.remove(errors)
  return { status = tonumber(status), out = out, err = err }
end

-- The output of a line of shell that must succeed.
function shell.must(line, options)
  local result = shell.run(line, options)
  if result.status ~= 0 then
    error(("%s\nended with %d:\n%s%s"):format(line, result.status, result.out, result.err), 2)
  end
  return result.out
end

-- Writes a file, making its folders.
function shell.write(path, text)
  for slash in path:gmatch(".()/") do
    lfs.mkdir(path:sub(1, slash - 1))
  end
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

-- Makes a folder with these files (a table from name to text) and returns its path.
function shell.folder(files)
  local folder = shell.must("mktemp -d"):gsub("\n$", "")
  for name, text in pairs(files or {}) do
    shell.write(folder .. "/" .. name, text)
  end
  return folder
end

function shell.remove(folder)
  shell.must("rm -rf " .. shell.quote(folder))
end

-- The sorted paths that match a shell pattern.
function shell.glob(pattern, folder)
  local paths = {}
  local line = ('for path in %s; do [ ! -e "$path" ] || echo "$path"; done'):format(pattern)
  for path in shell.must(line, { folder = folder }):gmatch("[^\n]+") do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

return shell
