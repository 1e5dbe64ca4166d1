-- The peer of `--arg "count 6x10"`, for Lua 5.4 and LuaJIT: the search of roms/pentomino,
-- with the same tables, pruning and symmetry.

local WIDTH, HEIGHT, FIRST_BIT = 10, 6, 4
local drawings = {
  ".##/##./.#.", "####/#...", "###./..##", "##/##/#.", "####/.#..", "##./.#./.##",
  "#../##./.##", "###/.#./.#.", "#.#/###", "#../#../###", "#####",
} -- the X is placed first, by hand

-- The two dialects spell bit operations differently, so each compiles its own text.
local band, bor, bxor, shl, shr = load(jit and "return bit.band, bit.bor, bit.bxor, bit.lshift, bit.rshift" or [[
  return function(a, b) return a & b end, function(a, b) return a | b end, function(a, b) return a ~ b end,
    function(a, b) return a << b end, function(a, b) return a >> b end]])()

-- Returns a shape's five columns, with its first cell at FIRST_BIT of the first.
local function columns_of(cells)
  table.sort(cells, function(p, q) return p.x < q.x or p.x == q.x and p.y < q.y end)
  local columns = { 0, 0, 0, 0, 0 }
  for _, cell in ipairs(cells) do
    local column = cell.x - cells[1].x + 1
    columns[column] = columns[column] + shl(1, cell.y - cells[1].y + FIRST_BIT)
  end
  return columns
end

-- Each of the 62 shapes has a bit in one of two groups of 31. A bit's remainder by SLOTS is its own.
local GROUP_SIZE, SLOTS = 31, 37
local function zeros(last)
  local list = {}
  for index = 0, last do list[index] = 0 end
  return list
end
local shapes, near_fits, far_fits, shifts = zeros(2 * SLOTS), zeros(8191), zeros(8191), zeros(1024)
for shift = FIRST_BIT, 10 do shifts[shl(1, shift)] = shift - FIRST_BIT end

local seen, count = {}, 0
for _, drawing in ipairs(drawings) do
  local cells, y, own, others = {}, 0, {}, { 0x7FFFFFFF, 0x7FFFFFFF }
  for row in drawing:gmatch("[^/]+") do
    for x in row:gmatch("()#") do cells[#cells + 1] = { x = x, y = y } end
    y = y + 1
  end
  for turn = 1, 8 do
    for _, cell in ipairs(cells) do
      cell.x, cell.y = turn == 5 and cell.y or 0 - cell.y, cell.x
    end
    local shape = columns_of(cells)
    local name = table.concat(shape, " ")
    if not seen[name] then
      local group, bit = count < GROUP_SIZE and 0 or 1, shl(1, count % GROUP_SIZE)
      seen[name], own[#own + 1], shapes[group * SLOTS + bit % SLOTS] = true, shape, shape
      others[group + 1], count = others[group + 1] - bit, count + 1
      local near, far = bor(shl(band(shape[1], 0x1E0), 3), shape[2]), bor(shl(shape[3], 2), shr(shape[4], 2))
      for index = 0, 4095 do
        local at = group * 4096 + index
        if band(index, near) == near then near_fits[at] = near_fits[at] + bit end
        if band(index, far) == far then far_fits[at] = far_fits[at] + bit end
      end
    end
  end
  for _, shape in ipairs(own) do shape[6], shape[7] = others[1], others[2] end
end

local empty = {}

local cover = load([[
  local shapes, near_fits, far_fits, shifts, empty, WIDTH = ...
  ]] .. (jit and [[
  local band, bor, bxor, shl, shr = bit.band, bit.bor, bit.bxor, bit.lshift, bit.rshift
  local function cover(column, a, b, c, d, e, first, second)
    while a == 0 do
      if column == WIDTH then return 1 end
      column, a, b, c, d, e = column + 1, b, c, d, e, empty[column + 5]
    end
    local shift, count = shifts[band(a, -a)], 0
    local near = bor(shl(band(shr(a, shift), 0x1E0), 3), band(shr(b, shift), 0xFE))
    local far = bor(shl(band(shr(c, shift), 0x7C), 2), shr(band(shr(d, shift), 0x38), 2))
    local fits, later, slots = band(first, near_fits[near], far_fits[far]), band(second, near_fits[near + 4096], far_fits[far + 4096]), 0
    while true do
      if fits == 0 then
        if later == 0 then return count end
        fits, later, slots = later, 0, 37
      end
      local bit = band(fits, -fits)
      fits = bxor(fits, bit)
      local shape = shapes[slots + bit % 37]
      local na, nb, fifth = bxor(a, shl(shape[1], shift)), bxor(b, shl(shape[2], shift)), shl(shape[5], shift)
      if band(bor(shl(na, 1), shr(na, 1), nb), na) == na and band(e, fifth) == fifth then
        local nc = bxor(c, shl(shape[3], shift))
        if band(bor(shl(nb, 1), shr(nb, 1), na, nc), nb) == nb then
          count = count + cover(column, na, nb, nc, bxor(d, shl(shape[4], shift)), bxor(e, fifth), band(first, shape[6]), band(second, shape[7]))
        end
      end
    end
  end
  return cover]] or [[
  local function cover(column, a, b, c, d, e, first, second)
    while a == 0 do
      if column == WIDTH then return 1 end
      column, a, b, c, d, e = column + 1, b, c, d, e, empty[column + 5]
    end
    local shift, count = shifts[a & -a], 0
    local near = (a >> shift & 0x1E0) << 3 | b >> shift & 0xFE
    local far = (c >> shift & 0x7C) << 2 | (d >> shift & 0x38) >> 2
    local fits, later, slots = first & near_fits[near] & far_fits[far], second & near_fits[near + 4096] & far_fits[far + 4096], 0
    while true do
      if fits == 0 then
        if later == 0 then return count end
        fits, later, slots = later, 0, 37
      end
      local bit = fits & -fits
      fits = fits ~ bit
      local shape = shapes[slots + bit % 37]
      local na, nb, fifth = a ~ shape[1] << shift, b ~ shape[2] << shift, shape[5] << shift
      if (na << 1 | na >> 1 | nb) & na == na and e & fifth == fifth then
        local nc = c ~ shape[3] << shift
        if (nb << 1 | nb >> 1 | na | nc) & nb == nb then
          count = count + cover(column, na, nb, nc, d ~ shape[4] << shift, e ~ fifth, first & shape[6], second & shape[7])
        end
      end
    end
  end
  return cover]]))(shapes, near_fits, far_fits, shifts, empty, WIDTH)

local total = 0
for x = 1, math.floor((WIDTH - 1) / 2) do
  for y = 1, math.floor((HEIGHT - 1) / 2) do
    for column = 1, WIDTH + 5 do empty[column] = column <= WIDTH and shl(shl(1, HEIGHT) - 1, FIRST_BIT) or 0 end
    for column, cells in ipairs({ 2, 7, 2 }) do
      empty[x - 1 + column] = bxor(empty[x - 1 + column], shl(cells, y - 1 + FIRST_BIT))
    end
    local found = cover(1, empty[1], empty[2], empty[3], empty[4], empty[5], 0x7FFFFFFF, 0x7FFFFFFF)
    print(("with the X at %d,%d: %d"):format(x, y, found))
    total = total + found
  end
end
print(total)
