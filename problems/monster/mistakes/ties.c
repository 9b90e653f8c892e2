/* Mistake: a monster beats its equal. */
#include <stdio.h>
#include <stdlib.h>

enum { ARMIES = 2, MONSTERS = 5 };

struct monster {
    int attack, defence;
};

static int beats(struct monster a, struct monster b) {
    return a.attack >= b.attack && a.defence >= b.defence;
}

int main(void) {
    int seed;
    if (scanf("%d", &seed) != 1) return 1;
    srand(seed);

    struct monster armies[ARMIES][MONSTERS];
    for (int army = 0; army < ARMIES; army++) {
        for (int i = 0; i < MONSTERS; i++) {
            armies[army][i].attack = rand() % 6 + 3;
            armies[army][i].defence = rand() % 5 + 1;
        }
    }

    puts("Monster Battle");
    for (int i = 0; i < MONSTERS; i++) {
        for (int army = 0; army < ARMIES; army++)
            printf("Monster %d : (%3d%3d) ", i + 1, armies[army][i].attack, armies[army][i].defence);
        putchar('\n');
    }
    for (int army = 0; army < ARMIES; army++) {
        int survivors = 0;
        for (int i = 0; i < MONSTERS; i++) {
            int beaten = 0;
            for (int j = 0; j < MONSTERS; j++) beaten |= beats(armies[1 - army][j], armies[army][i]);
            survivors += !beaten;
        }
        printf("%d ", survivors);
    }
    putchar('\n');
    return 0;
}
