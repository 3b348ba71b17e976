// Applies a Stencil with sums of LANE_BITS bits. Sums may wrap on the way; the finished ones cannot.
// Included once for each width, by stencil.c.

#define WIDE(name) JOIN_EXPANDED(name, LANE_BITS)
#define Lane JOIN_EXPANDED(JOIN_EXPANDED(Lane, LANE_BITS), t)
#if LANE_BITS == 8
typedef uint8_t Lane;
#elif LANE_BITS == 16
typedef uint16_t Lane;
#else
typedef uint32_t Lane;
#endif
typedef Lane WIDE(Lanes) __attribute__((vector_size(sizeof(Vector) < 16 ? 16 : sizeof(Vector))));

// A number for each cell's worth, from `margin` cells before the row to as many after it.
static void WIDE(expand_row)(const Stencil *stencil, const StencilFrame *frame, int64_t y, Lane *cells) {
    int64_t margin = ceil_div(stencil->range, 64), words = ceil_div(frame->width, 64);
    for (int bit = 0; bit < stencil->worth_bits; bit++) {
        const uint64_t *row = frame->planes[stencil->worth[bit].plane] + y * (ptrdiff_t)frame->stride;
        uint64_t flip = stencil->worth[bit].inverts ? UINT64_MAX : 0;
        for (int64_t word = -margin; word < words + margin; word++) {
            uint8_t bytes[64];
            word_to_bytes(row[word] ^ flip, bytes);
            Lane *out = cells + 64 * word;
            if (bit == 0)
                for (int x = 0; x < 64; x++) out[x] = bytes[x];
            else
                for (int x = 0; x < 64; x++) out[x] = (Lane)(out[x] | (Lane)(bytes[x] << bit));
        }
    }
}

// Taps are sorted by weight, so that each weight costs one multiplication.
static void WIDE(add_taps)(const Stencil *stencil, const void *const *sources, Lane *sums, int64_t first,
                           int64_t end) {
    enum { GROUP = 4, PER_VECTOR = sizeof(WIDE(Lanes)) / sizeof(Lane) };
    for (int64_t x = first; x < end; x += (int64_t)GROUP * PER_VECTOR) {
        WIDE(Lanes) total[GROUP] = {0};
        for (size_t tap = 0; tap < stencil->tap_count;) {
            WIDE(Lanes) part[GROUP] = {0}, cells;
            int32_t weight = stencil->taps[tap].weight;
            for (; tap < stencil->tap_count && stencil->taps[tap].weight == weight; tap++) {
                for (ptrdiff_t i = 0; i < GROUP; i++) {
                    memcpy(&cells, (const Lane *)sources[tap] + x + i * PER_VECTOR, sizeof cells);
                    part[i] += cells;
                }
            }
            for (int i = 0; i < GROUP; i++)
                total[i] += weight == 1 ? part[i] : weight == -1 ? -part[i] : part[i] * (Lane)weight;
        }
        for (ptrdiff_t i = 0; i < GROUP; i++) memcpy(sums + x + i * PER_VECTOR, &total[i], sizeof *total);
    }
}

static void WIDE(add_along_row)(Lane *sums, int distance, int64_t first, int64_t end) {
    for (int start = 0; start < distance; start++) {
        Lane total = 0;
        for (int64_t x = first + start; x < end; x += distance) sums[x] = total = (Lane)(total + sums[x]);
    }
}

static void WIDE(add_rows)(Lane *restrict sums, const Lane *restrict a, const Lane *restrict b, int64_t first,
                           int64_t end) {
    for (int64_t x = first; x < end; x++) sums[x] = (Lane)(a[x] + b[x]);
}

static void WIDE(compare)(const Stencil *stencil, const StencilFrame *frame, const Lane *sums, int64_t y) {
    Lane lowest = (Lane)stencil->lowest;
    for (size_t index = 0; index < stencil->cut_count; index++) {
        const Cut *cut = &stencil->cuts[index];
        uint64_t *row = frame->planes[cut->plane] + y * (ptrdiff_t)frame->stride;
        Lane value = (Lane)cut->value;
        for (int64_t x = 0; x < frame->width; x += 64) {
            uint8_t is_above[64];
            for (int i = 0; i < 64; i++) is_above[i] = (Lane)(sums[x + i] - lowest) > value ? UINT8_MAX : 0;
            row[x / 64] = word_from_bytes(is_above);
        }
    }
}

static void WIDE(apply)(const Stencil *stencil, const StencilFrame *frame) {
    StencilRows rows = stencil_start(stencil, frame);
    for (int64_t y = -2 * (int64_t)stencil->range; y < frame->rows; y++) {
        WIDE(expand_row)(stencil, frame, y + stencil->range, stencil_cell_row(&rows, y + stencil->range));
        if (y < 0 && stencil->difference_count == 0) continue;
        Lane *sums = stencil_sum_row(&rows, 0, 0);
        WIDE(add_taps)(stencil, stencil_tap_sources(stencil, &rows, y), sums, rows.first, rows.end);
        for (int stage = 1; stage <= stencil->difference_count; stage++) {
            Difference along = stencil->differences[stage - 1];
            if (along.dy == 0) {
                WIDE(add_along_row)(sums, along.dx, rows.first, rows.end);
            } else {
                Lane *next = stencil_sum_row(&rows, stage, y),
                     *earlier = stencil_sum_row(&rows, stage, y - along.dy);
                WIDE(add_rows)(next, sums, earlier - along.dx, rows.first, rows.end);
                sums = next;
            }
        }
        if (y >= 0) WIDE(compare)(stencil, frame, sums, y);
    }
}

#undef Lane
#undef WIDE
#undef LANE_BITS
