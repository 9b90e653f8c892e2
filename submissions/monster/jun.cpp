#include <cstdio>
#include <cstdlib>
#include <vector>

const int MAX = 5000;  // room for bigger armies later

int random(int lb, int ub) { return rand() % (ub - lb + 1) + lb; }

bool Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && (atk1 > atk2 || def1 > def2);
}

int main() {
    int seed;
    scanf("%d", &seed);
    srand(seed);

    std::vector<int> atk(MAX), def(MAX);
    std::vector<std::vector<int>> wins(MAX, std::vector<int>(MAX, -1));
    for (int i = 0; i < 10; i++) {
        atk[i] = random(3, 8);
        def[i] = random(1, 5);
    }
    for (int i = 0; i < 10; i++)
        for (int j = 0; j < 10; j++)
            if (i / 5 != j / 5) wins[i][j] = Beat(atk[i], def[i], atk[j], def[j]);

    printf("Monster Battle\n");
    for (int i = 0; i < 5; i++)
        printf("Monster %d : (%3d%3d) Monster %d : (%3d%3d) \n",
               i + 1, atk[i], def[i], i + 1, atk[i + 5], def[i + 5]);

    int alive[2] = {5, 5};
    for (int j = 0; j < 10; j++)
        for (int i = 0; i < 10; i++)
            if (wins[i][j] == 1) {
                alive[j / 5]--;
                break;
            }
    printf("%d %d \n", alive[0], alive[1]);
}
