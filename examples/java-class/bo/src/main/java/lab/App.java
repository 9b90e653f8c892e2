package lab;

import java.io.BufferedReader;
import java.io.InputStreamReader;

public class App {
    public static void main(String[] args) {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        reader.lines().skip(1).map(Integer::valueOf).map(Digits::smallest).forEach(System.out::println);
    }
}
