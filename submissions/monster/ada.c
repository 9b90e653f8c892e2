#include <stdio.h>
#include <stdlib.h>

#define N 5

int random(int lb, int ub) {
    return rand() % (ub - lb + 1) + lb;
}

int Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && (atk1 > atk2 || def1 > def2);
}

int main(void) {
    int seed, atk[2][N], def[2][N];
    if (scanf("%d", &seed) != 1) return 1;
    srand(seed);

    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < N; i++) {
            atk[side][i] = random(3, 8);
            def[side][i] = random(1, 5);
        }
    }

    printf("Monster Battle\n");
    for (int i = 0; i < N; i++) {
        for (int side = 0; side < 2; side++)
            printf("Monster %d : (%3d%3d) ", i + 1, atk[side][i], def[side][i]);
        printf("\n");
    }

    for (int side = 0; side < 2; side++) {
        int alive = 0;
        for (int i = 0; i < N; i++) {
            int j = 0;
            while (j < N && !Beat(atk[!side][j], def[!side][j], atk[side][i], def[side][i])) j++;
            if (j == N) alive++;
        }
        printf("%d ", alive);
    }
    printf("\n");
    return 0;
}
