public class IntStack {
    private final int[] values = new int[100];
    private int size;

    public void push(int value) {
        values[size++] = value;
    }

    public int pop() {
        return values[--size];
    }
}
