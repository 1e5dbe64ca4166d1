-- The peer of `--arg "count 6x10"`: the search of roms/pentomino, with the same
-- tables, pruning and symmetry. Lua's integers hold all 63 shapes' bits at once.

local WIDTH, HEIGHT, FIRST_BIT = 10, 6, 4
local drawings = {
  F = ".##/##./.#.", L = "####/#...", N = "###./..##", P = "##/##/#.", Y = "####/.#..", Z = "##./.#./.##",
  W = "#../##./.##", T = "###/.#./.#.", U = "#.#/###", V = "#../#../###", I = "#####", X = ".#./###/.#.",
}

-- Returns a shape's five columns, with its first cell at FIRST_BIT of the first.
local function columns_of(cells)
  table.sort(cells, function(p, q) return p.x < q.x or p.x == q.x and p.y < q.y end)
  local columns = { 0, 0, 0, 0, 0 }
  for _, cell in ipairs(cells) do
    local column = cell.x - cells[1].x + 1
    columns[column] = columns[column] | 1 << (cell.y - cells[1].y + FIRST_BIT)
  end
  return columns
end

local shapes, piece_bits, seen, next_bit = {}, {}, {}, 1
for piece, drawing in pairs(drawings) do
  local cells, y = {}, 0
  for row in drawing:gmatch("[^/]+") do
    for x in row:gmatch("()#") do cells[#cells + 1] = { x = x, y = y } end
    y = y + 1
  end
  piece_bits[piece] = 0
  for turn = 1, 8 do
    for _, cell in ipairs(cells) do
      cell.x, cell.y = turn == 5 and cell.y or -cell.y, cell.x
    end
    local shape = columns_of(cells)
    local name = table.concat(shape, " ")
    if not seen[name] then
      seen[name], shapes[next_bit], shape.piece = true, shape, piece
      piece_bits[piece], next_bit = piece_bits[piece] | next_bit, next_bit << 1
    end
  end
end

local near_fits, far_fits = {}, {}
for index = 0, 4095 do near_fits[index], far_fits[index] = 0, 0 end
for bit, shape in pairs(shapes) do
  shape[6] = ~piece_bits[shape.piece]
  local near, far = (shape[1] & 0x1E0) << 3 | shape[2], shape[3] << 2 | shape[4] >> 2
  for index = 0, 4095 do
    if index & near == near then near_fits[index] = near_fits[index] | bit end
    if index & far == far then far_fits[index] = far_fits[index] | bit end
  end
end

local empty = {}

local function cover(column, a, b, c, d, e, unused)
  while a == 0 do
    if column == WIDTH then return 1 end
    column, a, b, c, d, e = column + 1, b, c, d, e, empty[column + 5]
  end
  local unit, count = (a & -a) >> FIRST_BIT, 0
  local fits = unused & near_fits[(a // unit & 0x1E0) << 3 | b // unit & 0xFE]
    & far_fits[(c // unit & 0x7C) << 2 | (d // unit & 0x38) >> 2]
  while fits ~= 0 do
    local bit = fits & -fits
    fits = fits ~ bit
    local shape = shapes[bit]
    local na, nb, fifth = a ~ shape[1] * unit, b ~ shape[2] * unit, shape[5] * unit
    if (na << 1 | na >> 1 | nb) & na == na and e & fifth == fifth then
      local nc = c ~ shape[3] * unit
      if (nb << 1 | nb >> 1 | na | nc) & nb == nb then
        count = count + cover(column, na, nb, nc, d ~ shape[4] * unit, e ~ fifth, unused & shape[6])
      end
    end
  end
  return count
end

local total = 0
for x = 1, (WIDTH - 1) // 2 do
  for y = 1, (HEIGHT - 1) // 2 do
    for column = 1, WIDTH + 5 do empty[column] = column <= WIDTH and (1 << HEIGHT) - 1 << FIRST_BIT or 0 end
    for column, cells in ipairs({ 2, 7, 2 }) do
      empty[x - 1 + column] = empty[x - 1 + column] ~ cells << (y - 1 + FIRST_BIT)
    end
    local count = cover(1, empty[1], empty[2], empty[3], empty[4], empty[5], ~piece_bits.X)
    print(("with the X at %d,%d: %d"):format(x, y, count))
    total = total + count
  end
end
print(total)
