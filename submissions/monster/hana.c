#include <stdio.h>
#include <stdlib.h>

struct monster { int atk, def, alive; };

int random(int lb, int ub) { return lb + rand() % (ub - lb + 1); }

int Beat(int atk1, int def1, int atk2, int def2) {
    if (atk1 == atk2 && def1 == def2) return 0;
    return atk1 >= atk2 && def1 >= def2;
}

int main(void) {
    struct monster m[2][5];
    int seed, g, i, j;
    scanf("%d", &seed);
    srand(seed);
    for (g = 0; g < 2; g++)
        for (i = 0; i < 5; i++) {
            m[g][i].atk = random(3, 8);
            m[g][i].def = random(1, 5);
            m[g][i].alive = 1;
        }

    printf("Monster Battle\n");
    for (i = 0; i < 5; i++) {
        for (g = 0; g < 2; g++) printf("Monster %d : ( %d %d) ", i + 1, m[g][i].atk, m[g][i].def);
        printf("\n");
    }
    for (g = 0; g < 2; g++) {
        int count = 0;
        for (i = 0; i < 5; i++) {
            for (j = 0; j < 5; j++)
                if (Beat(m[1 - g][j].atk, m[1 - g][j].def, m[g][i].atk, m[g][i].def))
                    m[g][i].alive = 0;
            count += m[g][i].alive;
        }
        printf("%d ", count);
    }
    printf("\n");
    return 0;
}
