#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int atk[2][5], def[2][5];

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

int Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && atk1 + def1 != atk2 + def2;
}

/* the monsters enter one by one, for suspense */
void delay(double seconds) {
    clock_t start = clock();
    while (clock() - start < seconds * CLOCKS_PER_SEC) {}
}

int survives(int g, int i) {
    for (int j = 0; j < 5; j++)
        if (Beat(atk[!g][j], def[!g][j], atk[g][i], def[g][i])) return 0;
    return 1;
}

int main(void) {
    int seed, count[2] = {0, 0};
    scanf("%d", &seed);
    srand(seed);
    for (int k = 0; k < 10; k++) {
        atk[k / 5][k % 5] = random(3, 8);
        def[k / 5][k % 5] = random(1, 5);
    }

    printf("Monster Battle\n");
    for (int i = 0; i < 5; i++) {
        for (int g = 0; g < 2; g++) {
            delay(0.4);
            printf("Monster %d : (%3d%3d) ", i + 1, atk[g][i], def[g][i]);
            count[g] += survives(g, i);
        }
        printf("\n");
    }
    printf("%d %d \n", count[0], count[1]);
    return 0;
}
