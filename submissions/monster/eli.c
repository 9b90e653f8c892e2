#include <stdio.h>
#include <stdlib.h>

int random(int lb, int ub)
{
    return rand() % (ub - lb + 1) + lb;
}

int Beat(int atk1, int def1, int atk2, int def2)
{
    if (atk1 < atk2) return 0;
    if (def1 < def2) return 0;
    return 1;
}

int main(void)
{
    int seed, a[10], d[10], dead[10] = {0}, left = 0, right = 0;
    scanf("%d", &seed);
    srand(seed);
    for (int i = 0; i < 10; i++) {
        a[i] = random(3, 8);
        d[i] = random(1, 5);
    }

    printf("Monster Battle\n");
    for (int i = 0; i < 5; i++) {
        printf("Monster %d : (%3d%3d) ", i + 1, a[i], d[i]);
        printf("Monster %d : (%3d%3d) \n", i + 1, a[i + 5], d[i + 5]);
        for (int j = 5; j < 10; j++) {
            if (Beat(a[i], d[i], a[j], d[j])) dead[j] = 1;
            if (Beat(a[j], d[j], a[i], d[i])) dead[i] = 1;
        }
    }
    for (int i = 0; i < 5; i++) {
        left += !dead[i];
        right += !dead[i + 5];
    }
    printf("%d %d \n", left, right);
    return 0;
}
