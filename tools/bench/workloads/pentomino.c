/* The search of pentomino.lua in C, where one word holds the bits of all the shapes. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 10, HEIGHT = 6, FIRST_BIT = 4, CELLS = 5 };

static const char *drawings[] = {
    ".##/##./.#.", "####/#...", "###./..##", "##/##/#.", "####/.#..", "##./.#./.##",
    "#../##./.##", "###/.#./.#.", "#.#/###", "#../#../###", "#####", NULL,
};
static struct shape { unsigned columns[CELLS]; uint64_t others; } shapes[64];
static uint64_t near_fits[4096], far_fits[4096];
static unsigned empty[WIDTH + CELLS];
static int shape_count;

static void add_shape(const int *x, const int *y) {
    unsigned columns[CELLS] = {0};
    int first = 0;
    for (int i = 1; i < CELLS; i++)
        if (x[i] < x[first] || (x[i] == x[first] && y[i] < y[first])) first = i;
    for (int i = 0; i < CELLS; i++) columns[x[i] - x[first]] |= 1u << (y[i] - y[first] + FIRST_BIT);
    for (int i = 0; i < shape_count; i++)
        if (!memcmp(shapes[i].columns, columns, sizeof columns)) return;
    unsigned near = (columns[0] & 0x1E0) << 3 | columns[1], far = columns[2] << 2 | columns[3] >> 2;
    for (unsigned index = 0; index < 4096; index++) {
        near_fits[index] |= (uint64_t)((index & near) == near) << shape_count;
        far_fits[index] |= (uint64_t)((index & far) == far) << shape_count;
    }
    memcpy(shapes[shape_count++].columns, columns, sizeof columns);
}

static void add_piece(const char *drawing) {
    int x[CELLS], y[CELLS], cells = 0, first = shape_count;
    for (int column = 0, row = 0; *drawing; drawing++, column++) {
        if (*drawing == '#') x[cells] = column, y[cells++] = row;
        if (*drawing == '/') column = -1, row++;
    }
    for (int turn = 0; turn < 8; turn++) {
        for (int i = 0; i < CELLS; i++) {
            int was = x[i];
            x[i] = turn == 4 ? y[i] : -y[i];
            y[i] = was;
        }
        add_shape(x, y);
    }
    for (int i = first; i < shape_count; i++) shapes[i].others = ~((1ull << shape_count) - (1ull << first));
}

static int cover(int column, unsigned a, unsigned b, unsigned c, unsigned d, unsigned e, uint64_t unused) {
    while (!a) {
        if (column == WIDTH - 1) return 1;
        a = b, b = c, c = d, d = e, e = empty[column++ + CELLS];
    }
    int shift = __builtin_ctz(a) - FIRST_BIT, count = 0;
    uint64_t fits = unused & near_fits[(a >> shift & 0x1E0) << 3 | (b >> shift & 0xFE)]
        & far_fits[(c >> shift & 0x7C) << 2 | (d >> shift & 0x38) >> 2];
    for (; fits; fits &= fits - 1) {
        const struct shape *shape = &shapes[__builtin_ctzll(fits)];
        unsigned na = a ^ shape->columns[0] << shift, nb = b ^ shape->columns[1] << shift, fifth = shape->columns[4] << shift;
        if (((na << 1 | na >> 1 | nb) & na) != na || (e & fifth) != fifth) continue;
        unsigned nc = c ^ shape->columns[2] << shift;
        if (((nb << 1 | nb >> 1 | na | nc) & nb) != nb) continue;
        count += cover(column, na, nb, nc, d ^ shape->columns[3] << shift, e ^ fifth, unused & shape->others);
    }
    return count;
}

int main(void) {
    int total = 0;
    for (const char **drawing = drawings; *drawing; drawing++) add_piece(*drawing);
    for (int x = 1; x <= (WIDTH - 1) / 2; x++)
        for (int y = 1; y <= (HEIGHT - 1) / 2; y++) {
            for (int column = 0; column < WIDTH; column++) empty[column] = ((1u << HEIGHT) - 1) << FIRST_BIT;
            for (int i = 0; i < 3; i++) empty[x - 1 + i] ^= (i == 1 ? 7u : 2u) << (y - 1 + FIRST_BIT);
            int count = cover(0, empty[0], empty[1], empty[2], empty[3], empty[4], ~0ull);
            printf("with the X at %d,%d: %d\n", x, y, count);
            total += count;
        }
    printf("%d\n", total);
    return 0;
}
