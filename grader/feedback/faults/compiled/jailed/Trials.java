// Runs many trials of one Java program, each with its classes loaded anew. trials.py has the protocol.
package grader;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

public class Trials {
    static final int ENDED = 0, CRASHED = 1, ENDLESS = 2, DEEP = 3, MOST = 1 << 16, MOST_OUTPUT = 8192;

    public static boolean[] on = new boolean[MOST], changed = new boolean[MOST];
    public static OutputStream out = System.out;  // in place of FileDescriptor.out
    static int[] reached;
    static int steps, limit = Integer.MAX_VALUE, ending;

    static class Stop extends Error {
        Stop() { super(null, null, false, false); }
    }

    public static boolean at(int slot) {
        if (++steps > limit) throw new Stop();
        if (reached != null && slot < reached.length) reached[slot] = steps;
        return changed[slot];
    }

    /** Makes a statement of an expression, for the head of a `for`. */
    public static void step(Object value) {}

    /** In place of System.exit. */
    public static void exit(int code) {
        if (reached == null) System.exit(code);
        if (code != 0) ending = CRASHED;
        throw new Stop();
    }

    public static void main(String[] args) throws Exception {
        PrintStream results = System.out;
        System.setErr(new PrintStream(new ByteArrayOutputStream() {
            @Override public void write(byte[] data, int start, int size) {}
        }));
        URL[] box = {new File(System.getProperty("java.class.path")).toURI().toURL()};
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            while (thrown.getCause() != null) thrown = thrown.getCause();
            if (!(thrown instanceof Stop)) ending = thrown instanceof StackOverflowError ? DEEP : CRASHED;
        });
        for (String line : Files.readAllLines(Paths.get("plan"))) {
            String[] words = line.split(" ");
            int[] plan = new int[words.length];
            for (int i = 0; i < plan.length; i++) plan[i] = Integer.parseInt(words[i]);
            Arrays.fill(on, false);
            Arrays.fill(changed, false);
            for (int i = 4; i < plan.length; i += 2) changed[plan[i]] = on[plan[i + 1]] = true;
            steps = 0; limit = plan[1]; reached = new int[plan[2]]; ending = ENDED;
            ByteArrayOutputStream output = new ByteArrayOutputStream() {
                @Override public void write(byte[] data, int start, int size) {
                    if (count <= MOST_OUTPUT) super.write(data, start, size);
                }
            };
            out = output;
            System.setOut(new PrintStream(output, true, "UTF-8"));
            System.setIn(new ByteArrayInputStream(Files.readAllBytes(Paths.get("input" + plan[0]))));
            run(box, args);
            if (steps > limit) ending = ENDLESS;
            if (ending != ENDED) output.reset();
            StringBuilder head = new StringBuilder().append(ending).append(' ').append(output.size());
            for (int step : reached) head.append(' ').append(step);
            results.println(head);
            output.writeTo(results);
            results.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    static void run(URL[] box, String[] args) throws Exception {
        ClassLoader fresh = new URLClassLoader(box, ClassLoader.getSystemClassLoader().getParent()) {
            @Override public Class<?> findClass(String name) throws ClassNotFoundException {
                return name.equals("grader.Trials") ? Trials.class : super.findClass(name);
            }
        };
        ThreadGroup group = new ThreadGroup("trial");
        new Thread(group, () -> {
            try {
                java.lang.reflect.Method main = fresh.loadClass(args[0]).getDeclaredMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) Arrays.copyOfRange(args, 1, args.length));
            } catch (ReflectiveOperationException thrown) {
                throw new IllegalStateException(thrown);
            }
        }, "main", 2 << 20).start();
        // A program may leave its work to a thread of its own, for a larger stack.
        for (Thread[] left = new Thread[1]; group.enumerate(left) > 0; ) left[0].join();
    }
}
