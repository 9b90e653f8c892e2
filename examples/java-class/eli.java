import java.util.Scanner;

public class Lab3 {
    static String smallest(int n) {
        if (n == 1) return "1";
        string digits = "";
        for (int digit = 9; digit > 1; digit--) {
            for (; n % digit == 0; n /= digit) digits = digit + digits;
        }
        return n == 1 ? digits : "-1";
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int left = in.nextInt(); left > 0; left--) {
            System.out.println(smallest(in.nextInt()));
        }
    }
}
