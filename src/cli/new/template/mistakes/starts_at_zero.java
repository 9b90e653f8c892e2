import java.util.Scanner;

class StartsAtZero {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt();
        int largest = 0;
        for (int i = 0; i < count; i++) {
            largest = Math.max(largest, input.nextInt());
        }
        System.out.println(largest);
    }
}
