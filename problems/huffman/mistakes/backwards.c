/* Mistake: each code is printed from the leaf up to the root. */
#include <stdio.h>

static char words[1000][11], bit[2000];
static long long weight[2000];
static int parent[2000];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%10s %lld", words[i], &weight[i]) != 2) return 1;

    for (int joined = n; joined < 2 * n - 1; joined++) {
        for (char side = '0'; side <= '1'; side++) {
            int lightest = -1;
            for (int i = 0; i < joined; i++)
                if (!parent[i] && (lightest < 0 || weight[i] < weight[lightest])) lightest = i;
            parent[lightest] = joined;
            bit[lightest] = side;
            weight[joined] += weight[lightest];
        }
    }
    for (int i = 0; i < n; i++) {
        printf("%s ", words[i]);
        for (int node = i; parent[node]; node = parent[node]) putchar(bit[node]);
        putchar('\n');
    }
    return 0;
}
