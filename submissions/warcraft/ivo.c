#include <stdio.h>
#include <string.h>

/* w[side][steps from home]; types: 0 dragon, 1 ninja, 2 iceman, 3 lion, 4 wolf */
typedef struct { int id, type, hp, atk, kills, won; } W;
W w[2][22];
int n, t, hp[5], atk[5], money[2], count[2], inside[2], pile[22], flag[22], last[22];
const char *side[] = {"red", "blue"}, *type[] = {"dragon", "ninja", "iceman", "lion", "wolf"};
const char *order[] = {"23410", "30124"};

W *get(int s, int city) { return &w[s][s ? n + 1 - city : city]; }
void stamp(void) { printf("%03d:%02d ", t / 60, t % 60); }
void name(int s, W *x) { printf("%s %s %d", side[s], type[x->type], x->id); }
void line(int s, W *x) { stamp(); name(s, x); }
void stats(W *x) { printf(" with %d elements and force %d\n", x->hp, x->atk); }

int take(int s, int c) {
    int got = pile[c];
    pile[c] = 0;
    line(s, get(s, c));
    printf(" earned %d elements for his headquarter\n", got);
    return got;
}

void born(int s) {
    int k = order[s][count[s] % 5] - '0';
    if (money[s] < hp[k]) return;
    money[s] -= hp[k];
    w[s][0] = (W){++count[s], k, hp[k], atk[k], 0, 0};
    line(s, &w[s][0]);
    printf(" born\n");
}

void move(void) {
    for (int s = 0; s < 2; s++) {
        memmove(&w[s][1], &w[s][0], (n + 1) * sizeof(W));
        w[s][0].id = 0;
        for (int i = 2; i <= n + 1; i += 2)
            if (w[s][i].id && w[s][i].type == 2) {
                w[s][i].atk += 20;
                w[s][i].hp -= 9;
                if (w[s][i].hp < 1) w[s][i].hp = 1;
            }
    }
    for (int c = 0; c <= n + 1; c++)
        for (int s = 0; s < 2; s++) {
            int end = c == 0 || c == n + 1;
            if (!get(s, c)->id) continue;
            line(s, get(s, c));
            if (end) printf(" reached %s headquarter", side[!s]);
            else printf(" marched to city %d", c);
            stats(get(s, c));
            if (end && ++inside[s] == 2) {
                stamp();
                printf("%s headquarter was taken\n", side[!s]);
            }
        }
}

void fight(int c, int gain[2]) {
    int s = flag[c] >= 0 ? flag[c] : c % 2 == 0, win = -1, old[2] = {get(0, c)->hp, get(1, c)->hp};
    W *a = get(s, c), *b = get(!s, c);
    line(s, a); printf(" attacked "); name(!s, b); printf(" in city %d", c); stats(a);
    if ((b->hp -= a->atk) <= 0) win = s;
    else if (b->type != 1) {
        line(!s, b); printf(" fought back against "); name(s, a); printf(" in city %d\n", c);
        if ((a->hp -= b->atk / 2) <= 0) win = !s;
    }
    if (win >= 0) { line(!win, get(!win, c)); printf(" was killed in city %d\n", c); }
    if (a->type == 0 && a->hp > 0) { line(s, a); printf(" yelled in city %d\n", c); }
    if (win >= 0) {
        if (win == s && a->type == 4 && ++a->kills % 2 == 0) { a->hp *= 2; a->atk *= 2; }
        if (get(!win, c)->type == 3) get(win, c)->hp += old[!win];
        get(!win, c)->id = 0;
        get(win, c)->won = 1;
        gain[win] += take(win, c);
        if (last[c] == win && flag[c] < 0) {
            flag[c] = win;
            stamp();
            printf("%s flag raised in city %d\n", side[win], c);
        }
    }
    last[c] = win;
}

void fights(void) {
    int gain[2] = {0, 0};
    for (int c = 1; c <= n; c++)
        if (get(0, c)->id && get(1, c)->id) fight(c, gain);
    for (int s = 0; s < 2; s++) {
        for (int i = n; i >= 1; i--) {
            if (w[s][i].won && money[s] >= 8) { money[s] -= 8; w[s][i].hp += 8; }
            w[s][i].won = 0;
        }
        money[s] += gain[s];
    }
}

int main(void) {
    int cases, m, limit;
    scanf("%d", &cases);
    for (int k = 1; k <= cases; k++) {
        scanf("%d %d %d", &m, &n, &limit);
        for (int i = 0; i < 5; i++) scanf("%d", &hp[i]);
        for (int i = 0; i < 5; i++) scanf("%d", &atk[i]);
        memset(w, 0, sizeof w);
        for (int c = 0; c < 22; c++) pile[c] = 0, flag[c] = last[c] = -1;
        for (int s = 0; s < 2; s++) money[s] = m, count[s] = inside[s] = 0;

        printf("Case:%d\n", k);
        for (t = 0; t <= limit && inside[0] < 2 && inside[1] < 2; t += 10) {
            if (t % 60 == 0) { born(0); born(1); }
            if (t % 60 == 10) move();
            for (int c = 1; c <= n; c++) {
                if (t % 60 == 20) pile[c] += 10;
                if (t % 60 == 30 && !get(0, c)->id != !get(1, c)->id) {
                    int s = get(1, c)->id != 0;
                    money[s] += take(s, c);
                }
            }
            if (t % 60 == 40) fights();
            for (int s = 0; s < 2 && t % 60 == 50; s++) {
                stamp();
                printf("%d elements in %s headquarter\n", money[s], side[s]);
            }
        }
    }
    return 0;
}
