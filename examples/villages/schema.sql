CREATE TABLE IF NOT EXISTS villages (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  player TEXT NOT NULL,
  q INTEGER NOT NULL,
  r INTEGER NOT NULL,
  s INTEGER NOT NULL CHECK (q + r + s = 0),
  spears INTEGER NOT NULL CHECK (spears >= 0),
  riders INTEGER NOT NULL CHECK (riders >= 0)
);

CREATE UNIQUE INDEX IF NOT EXISTS villages_by_cell ON villages (q, r, s);

CREATE TABLE IF NOT EXISTS marches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  home INTEGER NOT NULL REFERENCES villages,
  goal INTEGER NOT NULL REFERENCES villages,
  spears INTEGER NOT NULL,
  riders INTEGER NOT NULL,
  arrive INTEGER NOT NULL, -- march.arrive, for the index
  dump TEXT NOT NULL -- march:dump() as JSON
);

CREATE INDEX IF NOT EXISTS marches_by_arrival ON marches (arrive, id);
