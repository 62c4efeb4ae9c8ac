-- Assertions and fixtures that many specs share.
local assert = require("luassert")

local check = {}

-- Asserts that the function raises an error whose message holds this plain text.
function check.fails(text, action, ...)
  local ok, message = pcall(action, ...)
  assert.is_false(ok, "expected an error with: " .. text)
  assert.is_truthy(tostring(message):find(text, 1, true), message)
end

-- The kilobytes that calling the function a hundred times leaves behind, once it is warm.
function check.garbage(action)
  local jit = rawget(_G, "jit")
  local compiling = jit and jit.status()
  if compiling then
    jit.off() -- compiled traces count as memory
    jit.flush() -- and those that remain would grow new branches
  end
  action()
  collectgarbage()
  collectgarbage("stop")
  action()
  local before = collectgarbage("count")
  for _ = 1, 100 do
    action()
  end
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  if compiling then
    jit.on()
  end
  return made
end

-- The path of a file of the outside test data, or nil if the data is absent.
function check.data(name)
  local path = (os.getenv("WAYFARE_DATA") or "../shared/data") .. "/" .. name
  local file = io.open(path)
  return file and file:close() and path
end

return check
