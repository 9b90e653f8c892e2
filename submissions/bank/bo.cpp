#include <iostream>
using namespace std;

int main() {
    int money = 0, option, sum;
    while (cout << "(1) in (2) out (3) show (0) quit > ", cin >> option && option != 0) {
        if (option == 1 || option == 2) {
            cout << "Sum > ";
            cin >> sum;
        }
        if (option == 1) money += sum;
        else if (option == 2 && sum < money) money -= sum;
        else if (option == 2) cout << "Not enough money\n";
        else if (option == 3) cout << "Balance: " << money << "\n";
        else cout << "No such choice\n";
    }
    cout << "Goodbye\n";
}
