#include <algorithm>
#include <climits>
#include <iostream>

int main() {
    int count, value, largest = INT_MIN;
    std::cin >> count;
    while (count-- > 0 && std::cin >> value) largest = std::max(largest, value);
    std::cout << largest << '\n';
}
