#include <algorithm>
#include <iostream>

int main() {
    int count, value, largest = 0;
    std::cin >> count;
    while (count-- > 0 && std::cin >> value) largest = std::max(largest, value);
    std::cout << largest << '\n';
}
