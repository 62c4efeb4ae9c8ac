-- Busted's usual output, and then a last line that .ci/run can add up.
return function(options)
  local busted = require("busted")
  local plain = os.getenv("NO_COLOR") or not require("term").isatty(io.stdout)
  local handler =
    require("busted.outputHandlers." .. (plain and "plain" or "utf") .. "Terminal")(options)
  busted.subscribe({ "exit" }, function()
    local skipped = handler.pendingsCount > 0 and (", %d skipped"):format(handler.pendingsCount)
    local failed = handler.failuresCount + handler.errorsCount
    io.write(("%d passed, %d failed%s\n"):format(handler.successesCount, failed, skipped or ""))
    io.flush()
    return nil, true
  end)
  return handler
end
