import java.io.*;
import java.lang.management.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/**
 * Runs in the jail: has JUnit run some tests, and reports on each. See grader/tasks/suite.py.
 *
 * <p>Its input has one item a line: the mark, a test's CPU and wall milliseconds, the test classes,
 * and then each test's proof and id. With no tests it lists and runs them all.
 */
public final class GraderTests implements TestExecutionListener {
    static final String UNBUILT = "does not compile: ";
    private static final int OUT_OF_TIME = 128 + 27, STACK_BYTES = 32 << 20, MOST_CHARACTERS = 3000;
    private static final Pattern DYNAMIC = Pattern.compile("/\\[(dynamic-|test-template-invocation).*");
    private static final Pattern SHORTAGE = Pattern.compile("^OutOfMemoryError|No space left|Too many open files|error=11,");

    private final PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    private final PrintStream err = System.err;
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long began = System.nanoTime();
    private final Map<String, String> proofs = new LinkedHashMap<>();
    private final Map<String, Integer> runs = new HashMap<>();
    private final Thread worker = new Thread(null, this::runAll, "main", STACK_BYTES);
    private String mark, running;
    private String[] classes;
    private boolean listing;
    private TestPlan plan;
    private volatile long cpuMark, wallMark;

    public static void main(String[] args) throws Exception {
        new GraderTests().start();
    }

    private void start() throws Exception {
        FileInputStream stdin = new FileInputStream(FileDescriptor.in);
        String[] lines = new String(stdin.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1);
        stdin.close();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8"));
        System.setErr(System.out);
        mark = lines[0];
        classes = lines[3].isEmpty() ? new String[0] : lines[3].split(" ");
        for (int at = 4; at + 1 < lines.length; at += 2) proofs.put(lines[at + 1], lines[at]);
        listing = proofs.isEmpty();
        worker.start();
        watch(Long.parseLong(lines[1]), Long.parseLong(lines[2]));
    }

    /** Ends the process when a test, or what comes between two, has had its time. */
    private void watch(long cpuMillis, long wallMillis) throws InterruptedException {
        while (worker.isAlive()) {
            worker.join(50);
            long cpu = cpuMark, wall = wallMark;
            boolean busy = threads.getThreadCpuTime(worker.getId()) - cpu > cpuMillis * 1_000_000;
            boolean idle = wallMillis > 0 && System.nanoTime() - wall > wallMillis * 1_000_000;
            if (wall == 0 || wall != wallMark || !(busy || idle)) continue;
            err.println(busy ? "" : "Timeout ()");
            for (StackTraceElement frame : worker.getStackTrace()) {
                if (frame.getLineNumber() > 0) err.printf("  File \"%s\", line %d in %s%n", file(frame), frame.getLineNumber(), frame.getMethodName());
            }
            Runtime.getRuntime().halt(busy ? OUT_OF_TIME : 1);
        }
    }

    private void runAll() {
        try {
            Launcher launcher = LauncherFactory.create();
            List<DiscoverySelector> chosen = new ArrayList<>();
            for (String name : classes) {
                Class<?> type = Class.forName(name, false, GraderTests.class.getClassLoader());
                // JUnit finds an inner class through its outer one, and runs it after the outer's tests.
                boolean inner = type.isMemberClass() && !java.lang.reflect.Modifier.isStatic(type.getModifiers());
                if (!inner) chosen.add(DiscoverySelectors.selectClass(type));
            }
            plan = launcher.discover(request(chosen));
            report("up");
            report("ready");
            if (!listing) plan = launcher.discover(request(asked()));
            launcher.execute(plan, this);
            endAllUnder("", "status", "unloaded");
            report("done");
        } catch (Throwable error) { // JUnit lets OutOfMemoryError through
            if (running != null && !listing) end(running, failure(error));
            else report("fatal", failure(error));
        }
        Runtime.getRuntime().halt(0);
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request().selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false").build();
    }

    /** The tests that were asked for and could be built. The others are reported at once. */
    private List<DiscoverySelector> asked() {
        Set<String> built = new HashSet<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) built.add(test.getUniqueId());
        }
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String id : new ArrayList<>(proofs.keySet())) {
            if (built.contains(DYNAMIC.matcher(id).replaceFirst(""))) selectors.add(DiscoverySelectors.selectUniqueId(id));
            else end(id, "status", "unbuilt");
        }
        return selectors;
    }

    @Override public void executionStarted(TestIdentifier test) {
        if (test.isTest()) report("start", "id", running = test.getUniqueId());
    }

    @Override public void executionSkipped(TestIdentifier test, String reason) {
        if (!listing) endAllUnder(test.getUniqueId(), "status", "skipped");
        else if (test.getSource().orElse(null) instanceof MethodSource) list(test, "status", "skipped");
        else for (TestIdentifier child : plan.getChildren(test)) executionSkipped(child, reason);
    }

    @Override public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Object[] outcome = {"status", "passed"};
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) outcome[1] = "skipped";
        else if (result.getThrowable().isPresent()) outcome = failure(result.getThrowable().get());
        else if (!test.isTest()) return;
        running = null;
        if (!listing) endAllUnder(test.getUniqueId(), outcome);
        else if (test.isTest()) list(test, outcome);
        else if (!outcome[1].equals("skipped")) report("fatal", outcome);
    }

    private void endAllUnder(String prefix, Object... outcome) {
        if (proofs.containsKey(prefix)) end(prefix, outcome);
        else for (String id : new ArrayList<>(proofs.keySet())) if (id.startsWith(prefix)) end(id, outcome);
    }

    private void end(String id, Object... outcome) {
        report("end", plus(outcome, "id", id, "proof", proofs.remove(id)));
    }

    private void list(TestIdentifier test, Object... outcome) {
        TestIdentifier owner = test;
        while (DYNAMIC.matcher(owner.getUniqueId()).find()) owner = plan.getParent(owner).get();
        TestSource source = owner.getSource().orElse(null);
        String type = source instanceof MethodSource ? ((MethodSource) source).getClassName()
                : source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
        String name = source instanceof MethodSource ? ((MethodSource) source).getMethodName() : owner.getDisplayName();
        // JUnit 4 gives each run of a parameterized test the same method, and no common parent.
        boolean repeats = owner != test || test.getUniqueId().contains(name + "%5B");
        int number = repeats ? runs.merge(type + "#" + name, 1, Integer::sum) : 0;
        List<String> path = new ArrayList<>(List.of(type.replaceFirst(".*\\.", "").split("\\$")));
        path.add(name);
        String label = repeats ? test.getDisplayName().replaceFirst("^\\[\\d+\\] ", "") : "";
        Map<String, Object> about = Map.of("file", type, "path", path, "number", number, "label", label);
        report("end", plus(outcome, "id", test.getUniqueId(), "test", about));
    }

    private static Object[] failure(Throwable thrown) {
        Throwable error = thrown;
        Throwable cause = thrown;
        for (int depth = 0; cause != null && depth < 20; cause = cause.getCause(), depth++) {
            String said = cause instanceof LinkageError ? String.valueOf(cause.getMessage()) : "";
            if (said.startsWith(UNBUILT)) return new Object[] {"status", "unbuilt", "text", said.substring(UNBUILT.length())};
            if (error instanceof ExceptionInInitializerError) error = cause;
        }
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            frames.add(0, List.of(file(frame), frame.getLineNumber(), frame.getMethodName(), ""));
        }
        String name = error.getClass().getName().replaceFirst("^(java\\.(lang|util|io)|org\\.opentest4j)\\.", "");
        String text = error.getMessage() == null ? name : name + ": " + error.getMessage();
        String status = error instanceof AssertionError ? "failed" : error instanceof OutOfMemoryError ? "memory" : "error";
        return new Object[] {"status", status, "exception", name, "frames", frames, "ran_out", SHORTAGE.matcher(text).find(),
                "text", text.substring(0, Math.min(text.length(), MOST_CHARACTERS))};
    }

    /** With the folders of its package. Empty for the JDK's and JUnit's. */
    private static String file(StackTraceElement frame) {
        String type = frame.getClassName();
        if (frame.getModuleName() != null || type.startsWith("org.junit.")) return "";
        return type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/') + frame.getFileName();
    }

    private void report(String event, Object... fields) {
        long cpu = threads.getCurrentThreadCpuTime(), wall = System.nanoTime();
        long whole = ProcessHandle.current().info().totalCpuDuration().map(time -> time.toMillis()).orElse(0L);
        Object[] all = plus(fields, "event", event, "cpu", whole, "wall", (wall - began) / 1e6, "spent", (cpu - cpuMark) / 1e6);
        Map<Object, Object> record = new HashMap<>();
        for (int at = 0; at < all.length; at += 2) record.put(all[at], all[at + 1]);
        System.out.flush();
        out.print(mark + json(record) + "\n");
        cpuMark = threads.getCurrentThreadCpuTime();
        wallMark = System.nanoTime();
    }

    private static Object[] plus(Object[] some, Object... more) {
        Object[] all = Arrays.copyOf(some, some.length + more.length);
        System.arraycopy(more, 0, all, some.length, more.length);
        return all;
    }

    static String json(Object value) {
        StringJoiner parts = value instanceof Map ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) parts.add(json(entry.getKey()) + ":" + json(entry.getValue()));
        } else if (value instanceof List) {
            for (Object item : (List<?>) value) parts.add(json(item));
        } else if (value instanceof String) {
            StringBuilder text = new StringBuilder("\"");
            for (char c : ((String) value).toCharArray()) {
                if (c >= ' ' && c <= '~' && c != '"' && c != '\\') text.append(c);
                else text.append("\\u").append(Integer.toHexString(0x10000 + c).substring(1));
            }
            return text.append('"').toString();
        } else {
            return String.valueOf(value);
        }
        return parts.toString();
    }
}
