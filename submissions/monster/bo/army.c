#include "army.h"

#include <stdio.h>
#include <stdlib.h>

static int random(int lb, int ub) {
    return rand() % (ub - lb + 1) + lb;
}

static int Beat(int atk1, int def1, int atk2, int def2) {
    if (atk1 < atk2 || def1 < def2) return 0;
    return atk1 + def1 > atk2 + def2;
}

Army raise_army(void) {
    Army army;
    for (int i = 0; i < ARMY_SIZE; i++) {
        army.attack[i] = random(3, 8);
        army.defence[i] = random(1, 5);
    }
    return army;
}

void print_monster(const Army *army, int index) {
    printf("Monster %d : (%3d%3d) ", index + 1, army->attack[index], army->defence[index]);
}

int count_survivors(const Army *army, const Army *enemy) {
    int survivors = ARMY_SIZE;
    for (int i = 0; i < ARMY_SIZE; i++) {
        for (int j = 0; j < ARMY_SIZE; j++) {
            if (Beat(enemy->attack[j], enemy->defence[j], army->attack[i], army->defence[i])) {
                survivors--;
                break;
            }
        }
    }
    return survivors;
}
