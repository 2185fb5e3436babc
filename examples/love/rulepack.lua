-- One server of the C library, through LuaJIT's FFI. Any JSON library will do. This one is dkjson.

local ffi = require("ffi")
local json = require("dkjson")

ffi.cdef([[
    uint64_t rulepack_open(void);
    const char *rulepack_call(uint64_t server, const char *request);
    int32_t rulepack_free(const char *response);
    int32_t rulepack_close(uint64_t server);
]])

---@class Rulepack
---@field library ffi.namespace*
---@field server ffi.cdata*
local Rulepack = {}
Rulepack.__index = Rulepack

---@param path string The C library's file, or its name.
---@return Rulepack
function Rulepack.open(path)
    local library = ffi.load(path)
    return setmetatable({ library = library, server = library.rulepack_open() }, Rulepack)
end

--- Sends one request, and gives its result. A refusal is raised as an error.
---@param operation string
---@param arguments table<string, any>
---@return table<string, any>
function Rulepack:call(operation, arguments)
    arguments.op = operation
    local pointer = self.library.rulepack_call(self.server, json.encode(arguments))
    -- With `json.null`, a list that has a null in it keeps its length.
    local response = json.decode(ffi.string(pointer), 1, json.null)
    self.library.rulepack_free(pointer)
    return response.ok or error(response.error.message, 0)
end

function Rulepack:close()
    self.library.rulepack_close(self.server)
end

return Rulepack
