-- The specs of 0.1.0 that fail today: each with its kind, its reason, and a part of what it says.
-- What matches the pattern `ignore` is taken out of the message first.
return {
  {
    spec = "against the naive search reach and paths in turns agree on 2,000 scenes "
      .. "that mix every rule",
    kind = "corrected answer",
    why = "In scenes 410 and 489, its naive mover stands a large unit astride a forbidden edge.",
    says = "seed 410:",
  },
  {
    spec = "against the naive search paths, fields and drawn routes agree, before and after edits",
    kind = "corrected answer",
    why = "So it does in scene 2396.",
    says = "seed 2396:",
  },
  {
    spec = "a Tiled object has a name, a class, properties and a cell",
    kind = "corrected answer",
    why = "An object's cell leaves out the offsets of its groups.",
    says = "*[cell] = square(1, 1)",
  },
  {
    spec = "a malformed rule names its place",
    kind = "now a feature",
    why = "A terrain may cost 0.",
    says = "cost.plain",
  },
  {
    spec = "a malformed rule is named when a query meets a step that it takes out of range",
    kind = "now a feature",
    why = "`add` may bring a step's cost down to 0.",
    says = "steps[1].add",
  },
  {
    spec = "the manual has true examples in docs/movement.md",
    kind = "now a feature",
    why = "A step rule may cost 0.",
    says = "steps[2].cost: expected a cost from 0.001 to 10000, got 0', but it printed 'true",
  },
  {
    spec = "the step function must return a cost or false",
    kind = "now a feature",
    why = "A step function may return 0.",
    says = "expected an error with: step: expected a cost",
  },
  {
    spec = "layers, edges and links keep links as a plain table would, under random edits",
    kind = "now a feature",
    why = "A link may cost 0.",
    says = "expected an error with: cost: expected a cost from 0.001",
  },
  {
    spec = "a map's dump is refused when it is newer, or spoiled",
    kind = "now a feature",
    why = "A saved link may cost 0, and format 2 holds a rotated layout. Either may come first.",
    says = "check.lua",
  },
  {
    spec = "wf.load raises on misuse",
    kind = "now a feature",
    why = "A legend may have whole numbers as keys.",
    says = "expected an error with: legend: expected",
  },
  {
    spec = "the command has help and a section of the manual for every subcommand",
    kind = "now a feature",
    why = "The command has options that the old manual lacks.",
    says = "not in the manual: --",
  },
  {
    spec = "the public API is the one in spec/docs/api.txt, which `./dev reference --pin` rewrites",
    kind = "now a feature",
    why = "There are more calls, arguments and options than the old list has.",
    says = "[added] = 'wayfare.",
  },
  {
    spec = "every function survives bad arguments, finalizers and metamethods",
    kind = "now a feature",
    why = "It wants an answer from every function, but cannot make a list for `layer:set_values`.",
    ignore = "wayfare%.Field%.%S+ never answered\n", -- it makes a live field only by chance
    says = "ended with 1:\nwayfare.Layer.set_values never answered\n288 functions",
  },
  {
    spec = "the public API has an entry in the types for every function and method",
    kind = "internal name",
    why = "It exempts the readers' native type by its old name, Painter.",
    says = "(string) 'wayfare.Filler.",
  },
  {
    spec = "scratch is given back after large queries, but for the 9 bytes a cell of a whole field",
    kind = "memory",
    why = "A mover keeps its graph, so 21 bytes a cell stay after large queries, and it allows 12.",
    says = "results_spec.lua:179:",
  },
}
