local check = require("spec.support.check")
local collector = require("spec.support.collector")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local function arriving(time, x)
  return wf.march { from = wf.square(0, 0), to = wf.square(x or 1, 0), speed = 1, arrive = time }
end

-- The place in a plain list of the first march to arrive.
local function soonest(plain)
  local best
  for i, march in ipairs(plain) do
    best = (not best or march.arrive < plain[best].arrive) and i or best
  end
  return best
end

local function remove(plain, march)
  for i = 1, #plain do
    if plain[i] == march then
      return table.remove(plain, i) == march
    end
  end
  return false
end

local function take_due(plain, now)
  local due = {}
  while plain[1] and plain[soonest(plain)].arrive <= now do
    due[#due + 1] = table.remove(plain, soonest(plain))
  end
  return due
end

local function assert_same_marches(plain, list)
  assert(#plain == #list and list[#plain + 1] == nil)
  for i, march in ipairs(plain) do
    assert(list[i] == march)
  end
end

describe("a list of marches as a queue", function()
  it("gives the marches that are due by arrival, and then by place", function()
    local late, first, second = arriving(9), arriving(5), arriving(5)
    local list = wf.march_list { late, first }
    list:add(second)
    assert.equal(first, list:next())
    assert.same({}, list:take_due(4.9))
    assert_same_marches({ first, second }, list:take_due(5))
    assert_same_marches({ late }, list)
    assert.same({ true, false }, { list:remove(late), list:remove(late) })
    assert.is_nil(list:next())
  end)

  it("does what a plain table does, as it grows and shrinks", function()
    local random, pool = seeded(1), {}
    for i = 1, 150 do
      pool[i] = arriving(random:int(1, 60), i)
    end
    local plain = { pool[1], pool[2], pool[1] }
    local list = wf.march_list(plain)
    for round = 1, 4000 do
      local march, growing = random:pick(pool), round % 1000 < 500
      if random:chance(growing and 0.8 or 0.2) then
        plain[#plain + 1] = march
        list:add(march)
      elseif random:chance(0.9) then
        assert(remove(plain, march) == list:remove(march))
      else
        local now = random:int(0, growing and 3 or 40)
        assert_same_marches(take_due(plain, now), list:take_due(now))
      end
      if random:chance(0.2) then
        assert(list:next() == plain[soonest(plain)])
        assert_same_marches(plain, list)
        local xs = list:positions(0)
        assert(#xs == #plain)
        for i, x in ipairs(xs) do
          assert(x == plain[i]:position(0))
        end
      end
    end
  end)

  it("keeps a march alive only while it is listed", function()
    local list, weak = wf.march_list {}, setmetatable({}, { __mode = "v" })
    for i = 1, 40 do
      weak[i] = arriving(i)
      list:add(weak[i])
    end
    list:take_due(39)
    collector.collect()
    assert.same({ [40] = list[1] }, weak)
    assert.equal(40, list[1].arrive)
  end)

  it("has nothing under other keys", function()
    local list = wf.march_list { arriving(1), arriving(2) }
    assert.same({}, { list[0], list[-1], list[1.5], list[0 / 0], list[2 ^ 32 + 1], list["1"] })
  end)

  it("names what is wrong", function()
    local list = wf.march_list {}
    check.fails("march: expected a March, got a table", list.add, list, {})
    check.fails("march: expected a March, got 1", list.remove, list, 1)
    check.fails("now: expected a number", list.take_due, list, 0 / 0)
  end)
end)
