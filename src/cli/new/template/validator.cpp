// Exits with 0 when the input obeys the statement, and otherwise says why not.
#include <cstdlib>
#include <iostream>

static void require(bool holds, const char *rule) {
    if (holds) return;
    std::cerr << rule << '\n';
    std::exit(1);
}

static int number(int least, int most, const char *rule) {
    int value;
    require(std::cin >> value && least <= value && value <= most, rule);
    return value;
}

int main() {
    int count = number(1, 1000, "the count must be from 1 to 1000");
    while (count-- > 0) number(-1000, 1000, "there must be n numbers from -1000 to 1000");
    char extra;
    require(!(std::cin >> extra), "nothing may follow the n numbers");
}
