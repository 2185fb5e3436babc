-- Plays a battle between two of a pack's trainers, a round in each frame, and prints each event as a line of JSON.
-- After the second round it saves, and goes on from the save.
--
--     RULEPACK_LIBRARY=target/release/librulepack_c.so love examples/love demo Sable Alder 7

local json = require("dkjson")
local Rulepack = require("rulepack")

local SAVE_AFTER_ROUND = 2
local MAX_ROUNDS = 1000

---@type Rulepack
local server
---@type integer
local pack
---@type table<string, any>
local step

---@param arguments string[]
function love.load(arguments)
    local seed = assert(tonumber(arguments[4] or ""), "usage: love FOLDER PACK TRAINER TRAINER SEED")
    server = Rulepack.open(os.getenv("RULEPACK_LIBRARY") or "rulepack_c")
    pack = server:call("load", { source = arguments[1] }).pack
    local sides = { { trainer = arguments[2] }, { trainer = arguments[3] } }
    step = server:call("start", { pack = pack, seed = seed, setup = { sides = sides } })
end

function love.update()
    for _, event in ipairs(step.events) do
        print(json.encode(event))
    end
    if step.next.request == "over" or step.round >= MAX_ROUNDS then
        server:close()
        love.event.quit()
        return
    end
    if step.round == SAVE_AFTER_ROUND then
        -- A save is a string. A game would keep it in its own save file.
        local save = server:call("save", { battle = step.battle }).save
        server:call("close", { battle = step.battle })
        step = server:call("restore", { pack = pack, save = save })
        io.stderr:write(("saved after round %d\n"):format(step.round))
    end
    -- For a player, a side is { choices = {...} }, with one from the `choices` request for each slot.
    step = server:call("choose", { battle = step.battle, sides = { { policy = "trainer" }, { policy = "random" } } })
end

--- With no window to show an error in, it is printed.
---@param message string
function love.errorhandler(message)
    io.stderr:write(message, "\n")
    os.exit(1)
end
