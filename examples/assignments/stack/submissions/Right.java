import java.util.Arrays;

public class IntStack {
    private int[] values = new int[8];
    private int size;

    public void push(int value) {
        if (size == values.length) values = Arrays.copyOf(values, 2 * size);
        values[size++] = value;
    }

    public int pop() {
        if (size == 0) throw new IllegalStateException();
        return values[--size];
    }

    public int size() {
        return size;
    }
}
