#include <cstdio>
#include <cstdlib>
#include <ctime>

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

bool Beat(int atk1, int def1, int atk2, int def2) {
    return (atk1 > atk2 && def1 >= def2) || (atk1 >= atk2 && def1 > def2);
}

int main() {
    int seed;
    scanf("%d", &seed);
    srand(time(0));

    int m[2][5][2];
    for (auto &army : m)
        for (auto &monster : army) {
            monster[0] = random(3, 8);
            monster[1] = random(1, 5);
        }

    printf("Monster Battle\n");
    for (int i = 0; i < 5; i++) {
        for (auto &army : m) printf("Monster %d : (%3d%3d) ", i + 1, army[i][0], army[i][1]);
        printf("\n");
    }
    for (int g = 0; g < 2; g++) {
        int count = 0;
        for (auto &mine : m[g]) {
            int losses = 0;
            for (auto &foe : m[1 - g]) losses += Beat(foe[0], foe[1], mine[0], mine[1]);
            if (losses == 0) count++;
        }
        printf("%d ", count);
    }
    printf("\n");
}
