-- This example only prints, so it needs no screen and no sound. A game would leave these on.
---@param settings { modules: table<string, boolean> }
function love.conf(settings)
    for _, name in ipairs({ "window", "graphics", "audio", "sound", "joystick" }) do
        settings.modules[name] = false
    end
end
