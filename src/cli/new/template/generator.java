import java.util.Random;
import java.util.Scanner;
import java.util.StringJoiner;

/** Reads a seed and prints an input. Its argument is how many numbers to print. */
class Generator {
    public static void main(String[] arguments) {
        int seed = new Scanner(System.in).nextInt();
        int count = Integer.parseInt(arguments[0]);
        Random random = new Random(seed);
        // An even seed gives only negative numbers, which chance alone never would.
        int most = seed % 2 == 0 ? -1 - random.nextInt(500) : 1000 - random.nextInt(500);
        StringJoiner numbers = new StringJoiner(" ");
        for (int i = 0; i < count; i++) {
            numbers.add(String.valueOf(most - random.nextInt(most + 1001)));
        }
        System.out.println(count);
        System.out.println(numbers);
    }
}
