package lab;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class DigitsTest {
    @Test
    public void twelve() {
        assertEquals(26, Digits.smallest(12));
    }
}
