-- Prints each value of the expected Lua map that is missing or different in the actual one.
local function compare_values(expected, actual, path)
    if type(expected) == "table" and type(actual) == "table" then
        if #expected ~= #actual then
            print(path .. " has " .. #actual .. " items, not " .. #expected)
        end
        for key, value in pairs(expected) do
            compare_values(value, actual[key], path .. "." .. key)
        end
    elseif expected ~= actual then
        print(path .. " is " .. tostring(actual) .. ", not " .. tostring(expected))
    end
end

local expected, actual = dofile(arg[1]), dofile(arg[2])
expected.version, expected.tiledversion = nil, nil
compare_values(expected, actual, "map")
