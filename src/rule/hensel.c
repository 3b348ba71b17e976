#include <pthread.h>
#include <stdio.h>

#include "rule/moore.h"

enum { RINGS_WRITTEN = 32 };

// One neighbourhood of each class up to the count 4, in octal: a digit is a row, with 4 at the left.
// The counts 5 to 8 are the complements of 3 to 0 under the same letters.
static const struct {
    char letter;
    uint16_t neighborhood;
} EXAMPLES[RINGS_WRITTEN] = {
    {0, 0},      {'c', 0400}, {'e', 0200}, {'a', 0600}, {'c', 0500}, {'e', 0240}, {'i', 0202}, {'k', 0410},
    {'n', 0401}, {'a', 0640}, {'c', 0504}, {'e', 0250}, {'i', 0700}, {'j', 0610}, {'k', 0412}, {'n', 0604},
    {'q', 0601}, {'r', 0602}, {'y', 0502}, {'a', 0740}, {'c', 0505}, {'e', 0252}, {'i', 0606}, {'j', 0612},
    {'k', 0614}, {'n', 0704}, {'q', 0641}, {'r', 0650}, {'t', 0702}, {'w', 0611}, {'y', 0605}, {'z', 0603},
};

static struct {
    uint8_t of_neighborhood[MOORE_NEIGHBORHOODS];
    uint8_t count[HENSEL_CLASSES];
    char letter[HENSEL_CLASSES];
} classes;

static unsigned flip_rows(unsigned cells) {
    return (cells & 0007) << 6 | (cells & 0070) | cells >> 6;
}

static unsigned transpose(unsigned cells) {
    return (cells & 0421) | (cells & 0210) >> 2 | (cells & 0042) << 2 | (cells & 0100) >> 4 |
           (cells & 0004) << 4;
}

static void add_class(int number, int count, char letter, unsigned cells) {
    classes.count[number] = (uint8_t)count;
    classes.letter[number] = letter;
    // Two mirrors at 45 degrees, taken in turn, reach all eight images.
    for (int image = 0; image < 8; image++) {
        classes.of_neighborhood[cells] = classes.of_neighborhood[cells | MOORE_CENTER] = (uint8_t)number;
        cells = image % 2 ? transpose(cells) : flip_rows(cells);
    }
}

static void find_classes(void) {
    int number = 0;
    for (int count = 0; count <= 8; count++) {
        for (int i = 0; i < RINGS_WRITTEN; i++) {
            unsigned cells = EXAMPLES[i].neighborhood ^ (count > 4 ? MOORE_RING : 0U);
            if (__builtin_popcount(cells) == count) add_class(number++, count, EXAMPLES[i].letter, cells);
        }
    }
}

static void need_classes(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_classes);
}

int hensel_class(unsigned neighborhood) {
    need_classes();
    return classes.of_neighborhood[neighborhood];
}

int hensel_count(int class_number) {
    need_classes();
    return classes.count[class_number];
}

char hensel_letter(int class_number) {
    need_classes();
    return classes.letter[class_number];
}

uint64_t hensel_classes_of_counts(unsigned counts) {
    need_classes();
    uint64_t mask = 0;
    for (int i = 0; i < HENSEL_CLASSES; i++) mask |= (uint64_t)(counts >> classes.count[i] & 1) << i;
    return mask;
}

void isotropic_to_table(Isotropic isotropic, MooreTable *table) {
    need_classes();
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++) {
        uint64_t mask = cells & MOORE_CENTER ? isotropic.survival : isotropic.birth;
        table->next[cells] = mask >> classes.of_neighborhood[cells] & 1;
    }
}

bool isotropic_of_table(const MooreTable *table, Isotropic *isotropic) {
    need_classes();
    uint64_t seen[2][2] = {0}; // by centre and next state
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        seen[(cells & MOORE_CENTER) != 0][table->next[cells]] |= (uint64_t)1
                                                                 << classes.of_neighborhood[cells];
    *isotropic = (Isotropic){seen[0][1], seen[1][1]};
    return !(seen[0][0] & seen[0][1]) && !(seen[1][0] & seen[1][1]);
}

char *hensel_spell(uint64_t mask, char text[HENSEL_HALF_SIZE]) {
    need_classes();
    char *end = text;
    for (int first = 0, next = 0; first < HENSEL_CLASSES; first = next) {
        int chosen = 0;
        for (; next < HENSEL_CLASSES && classes.count[next] == classes.count[first]; next++)
            chosen += (int)(mask >> next & 1);
        int others = next - first - chosen;
        if (chosen > 0) *end++ = (char)('0' + classes.count[first]);
        if (chosen == 0 || others == 0) continue;
        bool lists_others = others + 1 < chosen;
        if (lists_others) *end++ = '-';
        for (int i = first; i < next; i++)
            if ((mask >> i & 1) != lists_others) *end++ = classes.letter[i];
    }
    *end = 0;
    return text;
}

void isotropic_name(Isotropic isotropic, char name[MOORE_NAME_SIZE]) {
    char birth[HENSEL_HALF_SIZE], survival[HENSEL_HALF_SIZE];
    snprintf(name, MOORE_NAME_SIZE, "B%s/S%s", hensel_spell(isotropic.birth, birth),
             hensel_spell(isotropic.survival, survival));
}
