-- A thin layer over LuaSQL: statements with parameters, and transactions.
local luasql = require("luasql.sqlite3")

-- How long to wait for another process's transaction.
local BUSY_MILLISECONDS = 60000

---@class villages.Database
---@field environment table
---@field connection table
local Database = {}
Database.__index = Database

---LuaSQL cannot bind parameters, so they are written as literals.
---@param value string|integer
---@return string
function Database:literal(value)
  if type(value) == "number" then
    return ("%.0f"):format(value)
  end
  assert(not value:find("\0", 1, true), "SQL text cannot hold a zero byte")
  return "'" .. self.connection:escape(value) .. "'"
end

---Runs one statement, in which each ? stands for the next argument, and returns its rows.
---@param statement string
---@param ... string|integer
---@return table[]
function Database:run(statement, ...)
  local values, used = { ... }, 0
  local cursor, problem = self.connection:execute((statement:gsub("%?", function()
    used = used + 1
    return self:literal(values[used])
  end)))
  local rows = {}
  while type(cursor) == "userdata" do
    local row
    row, problem = cursor:fetch({}, "a")
    rows[#rows + 1], cursor = row, row and cursor
  end
  if problem then
    error((problem:gsub("^LuaSQL: ", "database: ")), 0)
  end
  return rows
end

---Calls the function while no other process can write. All of its changes are kept, or none.
---@generic T
---@param action fun(): T
---@return T
function Database:transaction(action)
  self:run("BEGIN IMMEDIATE")
  local ok, result = pcall(function()
    local result = action()
    self:run("COMMIT")
    return result
  end)
  if not ok then
    self.connection:execute("ROLLBACK")
    error(result, 0)
  end
  return result
end

function Database:close()
  self.connection:close()
  self.environment:close()
end

---Opens the file, and makes it and the schema's tables if they are missing.
---@param path string
---@param schema string Statements, each ended by a semicolon.
---@return villages.Database
function Database.open(path, schema)
  local environment = luasql.sqlite3()
  local connection, problem = environment:connect(path, BUSY_MILLISECONDS)
  if not connection then
    error(("%s: %s"):format(path, (problem:gsub("^LuaSQL: ", ""))), 0)
  end
  local self = setmetatable({ environment = environment, connection = connection }, Database)
  self:run("PRAGMA foreign_keys = ON")
  for statement in schema:gmatch("([^;]+);") do
    self:run(statement)
  end
  return self
end

return Database
