#include <stdio.h>

int main(void) {
    int balance = 0, choice, amount;
    do {
        printf("What now (1, 2, 3 or 0)? ");
        if (scanf("%d", &choice) != 1) return 1;
        switch (choice) {
        case 1:
            printf("Amount to deposit: ");
            scanf("%d", &amount);
            balance += amount;
            break;
        case 2:
            printf("Amount to withdraw: ");
            scanf("%d", &amount);
            balance -= amount;
            if (balance < 0) printf("Not enough money\n");
            break;
        case 3:
            printf("Balance: %d\n", balance);
            break;
        case 0:
            printf("Goodbye\n");
            break;
        default:
            printf("No such choice\n");
        }
    } while (choice != 0);
    return 0;
}
