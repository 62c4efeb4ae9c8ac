std = "min"
max_line_length = 100
exclude_files = { "build" }

files["spec"] = { std = "min+busted" }
files["examples/skirmish"] = { std = "luajit+love" }
files["examples/towers"] = { std = "luajit+love" }
files["examples/playground/lua"] = { std = "lua54" }
files["lua/wayfare/love"] = { std = "min+love" }
files["lua/bundle"] = { std = "luajit+love" }
files["spec/love"] = { std = "luajit+love+busted" }
files["rockspec"] = { std = "min+rockspec" }

-- Declarations have no bodies, so they use neither their arguments nor their classes.
files["lua/wayfare/types"] = { unused = false, unused_args = false, ignore = { "241" } }

-- The type of a function cannot be broken across lines.
files["lua/wayfare/types/mover.lua"] = { max_comment_line_length = 120 }
