return { name = "fire", version = "1.0", after = { "winter" } }
