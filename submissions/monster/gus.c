#include <stdio.h>
#include <stdlib.h>

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

int Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && (atk1 != atk2 || def1 != def2);
}

void fill(int team[5][2]) {
    for (int i = 0; i < 5; i++) {
        team[i][0] = random(3, 8);
        team[i][1] = random(1, 5);
    }
}

int score(int us[5][2], int them[5][2]) {
    int total = 0;
    for (int i = 0; i < 5; i++) {
        int ok = 1;
        for (int j = 0; j < 5; j++)
            if (Beat(them[j][0], them[j][1], us[i][0], us[i][1])) ok = 0;
        total += ok;
    }
    return total;
}

int main(void) {
    int seed, one[5][2], two[5][2];
    printf("Enter a seed: ");
    scanf("%d", &seed);
    srand(seed);
    fill(one);
    fill(two);

    printf("Monster Battle\n");
    for (int i = 0; i < 5; i++)
        printf("Monster %d : (%3d%3d) Monster %d : (%3d%3d) \n",
               i + 1, one[i][0], one[i][1], i + 1, two[i][0], two[i][1]);
    printf("%d %d \n", score(one, two), score(two, one));
    return 0;
}
