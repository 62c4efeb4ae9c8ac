-- Reads a Moving AI .scen file: a list of { x, y, to_x, to_y, length }.
return function(path)
  local scenarios = {}
  for line in io.lines(path) do
    local x, y, to_x, to_y, length = line:match("(%d+)%s+(%d+)%s+(%d+)%s+(%d+)%s+([%d.]+)%s*$")
    if x then
      scenarios[#scenarios + 1] = {
        x = tonumber(x),
        y = tonumber(y),
        to_x = tonumber(to_x),
        to_y = tonumber(to_y),
        length = tonumber(length),
      }
    end
  end
  return scenarios
end
