-- Keeps one result until its key, or a file that it was read from, changes.

---@return fun(key: string, read: wayfare.ReadFile, make: fun(read: wayfare.ReadFile): table): table
return function()
  local last_key, texts, result

  ---@param read wayfare.ReadFile
  ---@return boolean
  local function is_current(read)
    for path, text in pairs(texts) do
      if text ~= (read(path) or false) then
        return false
      end
    end
    return true
  end

  return function(key, read, make)
    if key ~= last_key or not is_current(read) then
      last_key, texts = nil, {}
      result = make(function(path)
        texts[path] = read(path) or false
        return read(path)
      end)
      last_key = key
    end
    return result
  end
end
