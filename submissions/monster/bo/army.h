#ifndef ARMY_H
#define ARMY_H

#define ARMY_SIZE 5

typedef struct {
    int attack[ARMY_SIZE];
    int defence[ARMY_SIZE];
} Army;

Army raise_army(void);
void print_monster(const Army *army, int index);
int count_survivors(const Army *army, const Army *enemy);

#endif
