/* A bot in C, for any grid. It reasons from one number at a time, and otherwise guesses.
 *
 *     cc -O2 -o one_number examples/one_number.c
 *     demine bench beginner --player exec:./one_number
 *
 * docs/bots.md#bots-in-any-language has the protocol.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COVERED = -1, MINE = -2 };

typedef struct {
    int shows, count, *neighbors;
} Cell;

static Cell *cells;
static int size;

static int next_number(void) {
    int number;
    if (scanf("%d", &number) != 1) exit(1);
    return number;
}

static int around(const Cell *cell, int shows) {
    int found = 0;
    for (int i = 0; i < cell->count; i++) found += cells[cell->neighbors[i]].shows == shows;
    return found;
}

static int choose(void) {
    /* A number with only just enough covered neighbours has mines in them all. */
    for (Cell *cell = cells; cell < cells + size; cell++)
        if (cell->shows > 0 && around(cell, COVERED) + around(cell, MINE) == cell->shows)
            for (int i = 0; i < cell->count; i++)
                if (cells[cell->neighbors[i]].shows == COVERED) cells[cell->neighbors[i]].shows = MINE;
    /* A number that has all its mines makes its other neighbours safe. */
    for (Cell *cell = cells; cell < cells + size; cell++)
        if (cell->shows > 0 && around(cell, MINE) == cell->shows)
            for (int i = 0; i < cell->count; i++)
                if (cells[cell->neighbors[i]].shows == COVERED) return cell->neighbors[i];
    int guess;
    do guess = rand() % size;
    while (cells[guess].shows != COVERED);
    return guess;
}

int main(void) {
    char word[16];
    while (scanf("%15s", word) == 1) {
        if (!strcmp(word, "demine")) {
            puts("ready");
        } else if (!strcmp(word, "board")) {
            size = next_number();
            cells = calloc(size, sizeof *cells);
        } else if (!strcmp(word, "cell")) {
            Cell *cell = &cells[next_number()];
            for (int axis = 0; axis < 3; axis++) next_number();
            cell->count = next_number();
            cell->neighbors = calloc(cell->count, sizeof(int));
            for (int i = 0; i < cell->count; i++) cell->neighbors[i] = next_number();
        } else if (!strcmp(word, "game")) {
            srand(next_number());
            puts("ready");
        } else if (!strcmp(word, "move")) {
            for (int i = 0; i < size; i++) cells[i].shows = next_number();
            printf("%d\n", choose());
        }
        fflush(stdout); /* Without this, demine would never see the answer. */
        for (int rest = 0; rest != '\n' && rest != EOF;) rest = getchar();
    }
}
