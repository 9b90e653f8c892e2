// Reads a seed and prints an input. Its argument is how many numbers to print.
#include <iostream>
#include <random>
#include <string>

int main(int argc, char **argv) {
    int seed;
    if (argc != 2 || !(std::cin >> seed)) return 1;
    // The engine gives the same numbers everywhere. The standard distributions do not.
    std::mt19937 engine(seed);
    auto between = [&](int least, int most) { return least + int(engine() % (most - least + 1)); };
    int count = std::stoi(argv[1]);
    // An even seed gives only negative numbers, which chance alone never would.
    int most = seed % 2 == 0 ? between(-500, -1) : between(500, 1000);
    std::cout << count << '\n';
    for (int i = 1; i <= count; i++) std::cout << between(-1000, most) << (i < count ? ' ' : '\n');
}
