#include <stdio.h>
#include <stdlib.h>

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

int Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && (atk1 > atk2 || def1 > def2);
}

int main(void) {
    int seed, atk[2][5], def[2][5];
    scanf("%d", &seed);
    srand(seed);
    for (int g = 0; g < 2; g++)
        for (int i = 0; i < 5; i++) {
            atk[g][i] = random(3, 8);
            def[g][i] = random(1, 5);
        }

    printf("Monster Battle\n");
    int row = 0;
    for (unsigned short left = 5; left > 0; left++) {
        for (int g = 0; g < 2; g++)
            printf("Monster %d : (%3d%3d) ", row + 1, atk[g][row], def[g][row]);
        printf("\n");
        if (row < 4) row++;
    }

    for (int g = 0; g < 2; g++) {
        int alive = 0;
        for (int i = 0; i < 5; i++) {
            int hits = 0;
            for (int j = 0; j < 5; j++) hits += Beat(atk[!g][j], def[!g][j], atk[g][i], def[g][i]);
            alive += hits == 0;
        }
        printf("%d ", alive);
    }
    printf("\n");
    return 0;
}
