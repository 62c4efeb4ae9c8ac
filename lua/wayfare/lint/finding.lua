-- Turns the problem of a script, "name:line: cause" or "name: cause", into a finding.

---@class wayfare.lint.Finding
---@field level "error"|"warning"
---@field script string
---@field line? integer
---@field key? string
---@field message string

---@param problem string
---@param paths string[] Names that it may start with, whatever characters they hold.
---@return wayfare.lint.Finding
return function(problem, paths)
  for _, path in ipairs(paths) do
    if problem:sub(1, #path + 2) == path .. ": " then
      return { level = "error", script = path, message = problem:sub(#path + 3) }
    end
  end
  local script, line, message = problem:match("^([^\n]-):(%d+): (.*)$")
  if not script then
    script, message = problem:match("^([^\n]-%.lua): (.*)$")
  end
  return {
    level = "error",
    script = script or paths[#paths],
    line = tonumber(line or ""),
    message = message or problem,
  }
end
