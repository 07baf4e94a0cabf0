import java.util.ArrayDeque;
import java.util.Deque;

public class IntStack {
    private final Deque<Integer> values = new ArrayDeque<>();

    public void push(int value) {
        values.push(value);
    }

    public int pop() {
        if (values.isEmpty()) throw new IllegalStateException("the stack is empty");
        return values.pop();
    }

    public int size() {
        return values.size();
    }
}
