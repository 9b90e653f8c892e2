#include <conio.h>
#include <stdio.h>
#include <stdlib.h>

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

int Beat(int atk1, int def1, int atk2, int def2) {
    return (atk1 > atk2 || def1 > def2) && !(atk1 < atk2 || def1 < def2);
}

int main(void) {
    int seed, i, j, a[10], d[10], alive[2] = {0, 0};
    scanf("%d", &seed);
    srand(seed);
    for (i = 0; i < 10; i++) {
        a[i] = random(3, 8);
        d[i] = random(1, 5);
    }

    printf("Monster Battle\n");
    for (i = 0; i < 5; i++) {
        printf("Monster %d : (%3d%3d) ", i + 1, a[i], d[i]);
        printf("Monster %d : (%3d%3d) \n", i + 1, a[i + 5], d[i + 5]);
    }
    for (i = 0; i < 10; i++) {
        int first = i < 5 ? 5 : 0, safe = 1;
        for (j = first; j < first + 5; j++)
            if (Beat(a[j], d[j], a[i], d[i])) safe = 0;
        alive[i / 5] += safe;
    }
    printf("%d %d \n", alive[0], alive[1]);
    getch();
    return 0;
}
