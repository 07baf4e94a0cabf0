import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntStackTest {
    private final IntStack stack = new IntStack();

    @Test
    void startsEmpty() {
        assertEquals(0, stack.size());
    }

    @Test
    void lastInFirstOut() {
        stack.push(1);
        stack.push(2);
        assertEquals(2, stack.pop());
        assertEquals(1, stack.pop());
    }

    @Test
    void refusesToPopNothing() {
        assertThrows(IllegalStateException.class, stack::pop);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 4321})
    void grows(int count) {
        for (int value = 1; value <= count; value++) stack.push(value);
        assertEquals(count, stack.pop());
    }
}
