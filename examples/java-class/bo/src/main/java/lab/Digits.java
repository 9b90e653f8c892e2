package lab;

public class Digits {
    public static long smallest(int product) {
        long number = 0, place = 1;
        for (int digit = 9; digit > 1; digit--) {
            while (product % digit == 0) {
                product /= digit;
                number += digit * place;
                place *= 10;
            }
        }
        return product == 1 ? Math.max(number, 1) : -1;
    }
}
