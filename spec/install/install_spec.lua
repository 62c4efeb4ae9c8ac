-- Installs into empty folders in each way that users do, and runs the main job from another folder.
local shell = require("spec.support.shell")
local wf = require("wayfare")

local quote = shell.quote
local VERSION = _VERSION:match("%d%.%d")
local RUNTIME = os.getenv("WAYFARE_LUA") or VERSION
local UNSET = { LUA_PATH = false, LUA_CPATH = false, CMAKE_BUILD_PARALLEL_LEVEL = "2" }

-- For LuaRocks: the system already has the rocks that wayfare depends on.
local OFFLINE = 'rocks_servers = {} rocks_provided = { argparse = "0.7.1-1", dkjson = "2.6-1" }'

local GAME = {
  ["map.txt"] = ".f.\n.#.\n...\n",
  ["rules.lua"] = 'return { movement = { foot = { cost = { ["."] = 1, f = 3, ["#"] = false } } } }',
  ["main.lua"] = [[
    local wf = require("wayfare")
    local map, rules = assert(wf.load("map.txt")), assert(wf.ruleset({ "rules.lua" }))
    local mover = map:mover(rules.movement.foot)
    print(#mover:reach(map:cell(0, 0), 2), mover:path(map:cell(0, 0), map:cell(2, 0)).cost)
  ]],
}

describe("#install", function()
  local scratch, game

  local function run(line, folder)
    return shell.must(line, { folder = folder or scratch, env = UNSET })
  end

  local function luarocks(tree, arguments)
    local line = "LUAROCKS_CONFIG=$PWD/offline.lua luarocks --lua-version %s --tree %s %s"
    return line:format(VERSION, quote(tree), arguments)
  end

  local function assert_command_works(program)
    assert.equal("wayfare " .. wf.version .. "\n", run(quote(program) .. " --version", game))
    local query = " path map.txt --rules rules.lua --from 0,0 --to 2,0 --json"
    assert.equal(4, require("dkjson").decode(run(quote(program) .. query, game)).cost)
  end

  -- The specs of any tree that wayfare has been installed in.
  local function it_is_whole(get_tree)
    it("runs the main job from Lua", function()
      local paths =
        "LUA_PATH=%s/share/lua/V/?.lua\\;%s/share/lua/V/?/init.lua LUA_CPATH=%s/lib/lua/V/?.so "
      local tree = quote(get_tree())
      assert.equal(
        "3\t4\n",
        run(
          paths:gsub("/V/", "/" .. VERSION .. "/"):format(tree, tree, tree)
            .. shell.lua
            .. " main.lua",
          game
        )
      )
    end)

    it("runs the command", function()
      assert_command_works(get_tree() .. "/bin/wayfare")
    end)

    it("has every module, and the types for editors", function()
      local list = "find wayfare -type f -name '*.lua' | sort"
      local installed = run(list, get_tree() .. "/share/lua/" .. VERSION)
      assert.equal(run(list, shell.root .. "/lua"), installed)
      assert.matches("wayfare/types/mover.lua", installed, 1, true)
    end)

    it("exports only the entry point, and links to no Lua", function()
      local module = quote(("%s/lib/lua/%s/wayfare/core.so"):format(get_tree(), VERSION))
      assert.equal("luaopen_wayfare_core\n", run("nm -D --defined-only -j " .. module))
      assert.not_matches("NEEDED[^\n]*lua", run("readelf -d " .. module))
    end)
  end

  lazy_setup(function()
    scratch, game = shell.folder({ ["offline.lua"] = OFFLINE }), shell.folder(GAME)
  end)

  lazy_teardown(function()
    shell.remove(scratch)
    shell.remove(game)
  end)

  describe("by CMake", function()
    local tree

    lazy_setup(function()
      tree = scratch .. "/moved to 'here'"
      run(("cmake -S %s -B cmake -DWAYFARE_LUA=%s"):format(quote(shell.root), RUNTIME))
      run("cmake --build cmake && cmake --install cmake --prefix first && mv first " .. quote(tree))
    end)

    it_is_whole(function()
      return tree
    end)

    it("runs the command through a link", function()
      run("mkdir links && ln -s ../" .. quote(tree:match("[^/]*$")) .. "/bin/wayfare links/w")
      assert_command_works(scratch .. "/links/w")
    end)

    it("has a static library that find_package finds, for a C++ host", function()
      local host = quote(shell.root .. "/spec/install/host")
      local options = ("-DCMAKE_PREFIX_PATH=%s -DLUA=%s"):format(quote(tree), RUNTIME)
      run(("cmake -S %s -B host %s && cmake --build host"):format(host, options))
      assert.equal("4 hosts passed\n", run("host/host"))
    end)

    it("takes folders with backslashes, as LuaRocks gives them on Windows", function()
      local folders = [[-DWAYFARE_LUA_DIR='tree\Users\lua' -DWAYFARE_LIB_DIR='tree\new\lib']]
      run("cmake cmake " .. folders .. " && cmake --install cmake --prefix rocks")
      run("cd rocks/tree && ls Users/lua/wayfare/init.lua new/lib/wayfare/core.so")
    end)

    it("has no variable that two Lua states could share", function()
      local symbols = run("objdump -t $(find cmake -name '*.c.o' -path '*csrc*')")
      assert.matches("luaopen_wayfare_core", symbols)
      local variables = {}
      for section, name in symbols:gmatch(" O (%S+)%s+%x+ ([^\n]+)") do
        if not section:find("^%.rodata") and not section:find("^%.data%.rel%.ro") then
          variables[#variables + 1] = name
        end
      end
      assert.same({}, variables)
    end)
  end)

  it("follows a change of Lua in one build folder, and takes no other Lua's header", function()
    shell.write(scratch .. "/luas/include/lua5.2/lua.h", "#define LUA_VERSION_NUM 502\n")
    shell.write(scratch .. "/luas/include/lua.h", "#define LUA_VERSION_NUM 503\n")
    local configure = "cmake -L -B change -S "
      .. quote(shell.root)
      .. " -DCMAKE_FIND_ROOT_PATH=$PWD/luas -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DWAYFARE_LUA="
    assert.matches("luas/include/lua5.2\n", run(configure .. "5.2"), 1, true)
    local settings = run(configure .. "5.3")
    assert.matches("LUA_INCLUDE_DIR:PATH=[^\n]*luas/include\n.*=lib/lua/5.3\n", settings)
    assert.matches("No lua.h for Lua 5.5", shell.run(configure .. "5.5", { folder = scratch }).err)
  end)

  describe("from a packed rock", function()
    lazy_setup(function()
      local rock = run(quote(shell.root .. "/dev") .. " rock packed"):gsub("\n$", "")
      assert.equal(("wayfare-%s-1.src.rock"):format(wf.version), rock:match("[^/]*$"))
      run(luarocks(scratch .. "/rock", "install " .. quote(rock)))
    end)

    it_is_whole(function()
      return scratch .. "/rock"
    end)

    it("is listed under the library's version", function()
      local listed = run(luarocks(scratch .. "/rock", "list --porcelain wayfare"))
      assert.equal(wf.version .. "-1", listed:match("^wayfare\t(%S+)\tinstalled"))
    end)
  end)

  describe("from a git URL", function()
    lazy_setup(function()
      local repository = scratch .. "/wayfare"
      run("git init -q wayfare")
      run(
        "git ls-files -z | tar --null -T - -cf - | tar -xf - -C " .. quote(repository),
        shell.root
      )
      run("git add . && git -c user.name=spec -c user.email= commit -qm Sources", repository)
      -- The packed rock has tested the optimized build, which takes several times as long.
      local rockspec = shell.read("rockspec/wayfare-scm-1.rockspec"):gsub('"Release"', '"None"')
      shell.write(
        scratch .. "/wayfare-scm-1.rockspec",
        (rockspec:gsub("file://%.", "file://" .. repository))
      )
      run(luarocks(scratch .. "/git", "build wayfare-scm-1.rockspec --deps-mode=none"))
    end)

    it_is_whole(function()
      return scratch .. "/git"
    end)
  end)

  it("has rockspecs that differ only in version and source", function()
    local function rest(version)
      return shell
        .read(("rockspec/wayfare-%s-1.rockspec"):format(version))
        :match("\ndescription = .*")
    end
    assert.equal(assert(rest("scm")), rest(wf.version))
  end)
end)
