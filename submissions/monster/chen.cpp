#include <cstdlib>
#include <iomanip>
#include <iostream>

int random(int lb, int ub) { return std::rand() % (ub - lb + 1) + lb; }

bool Beat(int atk1, int def1, int atk2, int def2) {
    return atk1 >= atk2 && def1 >= def2 && !(atk1 == atk2 && def1 == def2);
}

struct Monster {
    int attack = random(3, 8);
    int defence = random(1, 5);
};

int main() {
    int seed;
    std::cin >> seed;
    std::srand(seed);
    Monster armies[2][5];

    std::cout << "Monster Battle\n";
    for (int i = 0; i < 5; i++) {
        for (const auto &army : armies)
            std::cout << "Monster " << i + 1 << " : (" << std::setw(3) << army[i].attack
                      << std::setw(3) << army[i].defence << ") ";
        std::cout << '\n';
    }
    for (int side : {0, 1}) {
        int survivors = 0;
        for (const Monster &mine : armies[side]) {
            bool alive = true;
            for (const Monster &foe : armies[1 - side])
                if (Beat(foe.attack, foe.defence, mine.attack, mine.defence)) alive = false;
            survivors += alive;
        }
        std::cout << survivors << ' ';
    }
    std::cout << '\n';
}
