import java.util.Scanner;

class Reference {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int count = input.nextInt();
        int largest = input.nextInt();
        for (int i = 1; i < count; i++) {
            largest = Math.max(largest, input.nextInt());
        }
        System.out.println(largest);
    }
}
