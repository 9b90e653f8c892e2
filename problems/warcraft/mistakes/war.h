/* A correct simulation, main included. A mistake defines one of these three rules in its own way
   and then includes this file. */
#ifndef MAY_RAISE
#define MAY_RAISE(side, flag) ((flag) != (side))
#endif
#ifndef CAN_REWARD
#define CAN_REWARD(elements) ((elements) >= 8)
#endif
#ifndef IN_TIME
#define IN_TIME(now, last_minute) ((now) <= (last_minute))
#endif

#include <stdio.h>

enum { NOBODY = -1, RED, BLUE };
enum { DRAGON, NINJA, ICEMAN, LION, WOLF };

static const char *const SIDES[] = {"red", "blue"};
static const char *const KINDS[] = {"dragon", "ninja", "iceman", "lion", "wolf"};
static const int CYCLES[2][5] = {{ICEMAN, LION, WOLF, NINJA, DRAGON}, {LION, DRAGON, NINJA, ICEMAN, WOLF}};

/* An empty place holds a warrior with no health. */
struct warrior {
    int kind, health, force, steps, kills;
    char name[32];
};

static struct place {
    struct warrior warriors[2];
    int elements, flag, last_winner;
} places[22];

static struct headquarters {
    int elements, births, invaders;
} headquarters[2];

static int now, cities, healths[5], forces[5];

#define LOG(format, ...) printf("%03d:%02d " format "\n", now / 60, now % 60, __VA_ARGS__)

static int home(int side) { return side == RED ? 0 : cities + 1; }

static int forwards(int side) { return side == RED ? 1 : -1; }

static void make_warrior(int side) {
    struct headquarters *own = &headquarters[side];
    int kind = CYCLES[side][own->births % 5];
    if (own->elements < healths[kind]) return;
    own->elements -= healths[kind];
    struct warrior *born = &places[home(side)].warriors[side];
    *born = (struct warrior){.kind = kind, .health = healths[kind], .force = forces[kind]};
    sprintf(born->name, "%s %s %d", SIDES[side], KINDS[kind], ++own->births);
    LOG("%s born", born->name);
}

static void arrive(int side, int place) {
    struct warrior *w = &places[place].warriors[side];
    if (w->health <= 0) return;
    if (++w->steps % 2 == 0 && w->kind == ICEMAN) {
        w->health = w->health > 9 ? w->health - 9 : 1;
        w->force += 20;
    }
    if (place != home(!side)) {
        LOG("%s marched to city %d with %d elements and force %d", w->name, place, w->health, w->force);
        return;
    }
    LOG("%s reached %s headquarter with %d elements and force %d", w->name, SIDES[!side], w->health, w->force);
    if (++headquarters[!side].invaders == 2) LOG("%s headquarter was taken", SIDES[!side]);
}

static void march(void) {
    for (int side = RED; side <= BLUE; side++) {
        for (int place = home(!side); place != home(side); place -= forwards(side))
            places[place].warriors[side] = places[place - forwards(side)].warriors[side];
        places[home(side)].warriors[side].health = 0;
    }
    for (int place = 0; place <= cities + 1; place++)
        for (int side = RED; side <= BLUE; side++) arrive(side, place);
}

static int earn(struct place *city, int side) {
    int elements = city->elements;
    city->elements = 0;
    LOG("%s earned %d elements for his headquarter", city->warriors[side].name, elements);
    return elements;
}

static void collect(struct place *city) {
    for (int side = RED; side <= BLUE; side++)
        if (city->warriors[side].health > 0 && city->warriors[!side].health <= 0)
            headquarters[side].elements += earn(city, side);
}

/* Returns the winning side, or NOBODY. */
static int fight(struct warrior pair[2], int attacker, int city) {
    struct warrior *a = &pair[attacker], *d = &pair[!attacker];
    int before[2] = {pair[RED].health, pair[BLUE].health};
    LOG("%s attacked %s in city %d with %d elements and force %d", a->name, d->name, city, a->health, a->force);
    d->health -= a->force;
    if (d->health > 0 && d->kind != NINJA) {
        LOG("%s fought back against %s in city %d", d->name, a->name, city);
        a->health -= d->force / 2;
    }
    int winner = d->health <= 0 ? attacker : a->health <= 0 ? !attacker : NOBODY;
    if (winner != NOBODY) LOG("%s was killed in city %d", pair[!winner].name, city);
    if (a->kind == DRAGON && a->health > 0) LOG("%s yelled in city %d", a->name, city);
    if (a->kind == WOLF && winner == attacker && ++a->kills % 2 == 0) {
        a->health *= 2;
        a->force *= 2;
    }
    if (winner != NOBODY && pair[!winner].kind == LION) pair[winner].health += before[!winner];
    return winner;
}

static void fight_battles(void) {
    int won[2][22] = {{0}}, spoils[2] = {0};
    for (int number = 1; number <= cities; number++) {
        struct place *city = &places[number];
        if (city->warriors[RED].health <= 0 || city->warriors[BLUE].health <= 0) continue;
        int attacker = city->flag != NOBODY ? city->flag : number % 2 ? RED : BLUE;
        int winner = fight(city->warriors, attacker, number);
        if (winner != NOBODY) {
            won[winner][number] = 1;
            spoils[winner] += earn(city, winner);
            if (city->last_winner == winner && MAY_RAISE(winner, city->flag)) {
                city->flag = winner;
                LOG("%s flag raised in city %d", SIDES[winner], number);
            }
        }
        city->last_winner = winner;
    }
    for (int side = RED; side <= BLUE; side++) {
        for (int place = home(!side); place != home(side); place -= forwards(side)) {
            if (!won[side][place] || !CAN_REWARD(headquarters[side].elements)) continue;
            headquarters[side].elements -= 8;
            places[place].warriors[side].health += 8;
        }
        headquarters[side].elements += spoils[side];
    }
}

static void simulate(int elements, int last_minute) {
    for (int place = 0; place <= cities + 1; place++)
        places[place] = (struct place){.flag = NOBODY, .last_winner = NOBODY};
    headquarters[RED] = headquarters[BLUE] = (struct headquarters){.elements = elements};

    for (now = 0; IN_TIME(now, last_minute); now += 10) {
        switch (now % 60) {
        case 0:
            for (int side = RED; side <= BLUE; side++) make_warrior(side);
            break;
        case 10:
            march();
            if (headquarters[RED].invaders == 2 || headquarters[BLUE].invaders == 2) return;
            break;
        case 20:
            for (int city = 1; city <= cities; city++) places[city].elements += 10;
            break;
        case 30:
            for (int city = 1; city <= cities; city++) collect(&places[city]);
            break;
        case 40:
            fight_battles();
            break;
        default:
            for (int side = RED; side <= BLUE; side++)
                LOG("%d elements in %s headquarter", headquarters[side].elements, SIDES[side]);
        }
    }
}

int main(void) {
    int scenarios, elements, last_minute;
    if (scanf("%d", &scenarios) != 1) return 1;
    for (int number = 1; number <= scenarios; number++) {
        if (scanf("%d %d %d", &elements, &cities, &last_minute) != 3) return 1;
        for (int i = 0; i < 10; i++)
            if (scanf("%d", i < 5 ? &healths[i] : &forces[i - 5]) != 1) return 1;
        printf("Case:%d\n", number);
        simulate(elements, last_minute);
    }
    return 0;
}
