import java.util.Scanner;

/** Exits with 0 when the input obeys the statement, and otherwise says why not. */
class Validator {
    static void require(boolean holds, String rule) {
        if (!holds) {
            System.err.println(rule);
            System.exit(1);
        }
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        require(input.hasNextInt(), "there must be a count");
        int count = input.nextInt();
        require(1 <= count && count <= 1000, "the count must be from 1 to 1000");
        for (int i = 0; i < count; i++) {
            require(input.hasNextInt(), "there must be n numbers");
            int number = input.nextInt();
            require(-1000 <= number && number <= 1000, "each must be from -1000 to 1000");
        }
        require(!input.hasNext(), "there must be only n numbers");
    }
}
