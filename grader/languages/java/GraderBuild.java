import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.tools.*;

/**
 * Runs in the jail: compiles a submission and its tests, without the parts that do not compile.
 *
 * <p>The folders own, visible and hidden hold the sources, and out/ gets the classes of each. A
 * student's file that fails becomes an empty class. A test's method that fails gets a body that
 * throws, and any other member is taken out. So one missing method costs only the tests that call it.
 */
public final class GraderBuild {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private static final Pattern SYMBOL = Pattern.compile("symbol: +\\w+ ([\\w$]+)|(?:method|constructor) ([\\w$]+)");
    // A student's class of such a name would take the place of the one that tests import with `*`.
    private static final Pattern RESERVED = Pattern.compile("(Test|Assert|Assertions|Assumptions|Arrays|Objects|Math)\\.class");

    /** An import, or a member of a class. */
    private static final class Part {
        String name = "", owner;
        Tree tree;
        int start, end, body = -1;
    }

    private final String folder;
    private final boolean listing;
    private final Map<String, String> texts = new TreeMap<>();
    private final Map<String, String> causes = new HashMap<>(); // by the name of what was taken out
    private final Set<String> stubbed = new HashSet<>();
    private final Map<String, List<Part>> parts = new HashMap<>();

    private GraderBuild(String folder, boolean listing) throws IOException {
        this.folder = folder;
        this.listing = listing;
        for (Path path : filesIn(folder)) texts.put(Path.of(folder).relativize(path).toString().replace('\\', '/'), Files.readString(path));
    }

    /** The arguments: "listing" or not, the class path, and the classes that are to be handed in. */
    public static void main(String[] args) throws IOException {
        new GraderBuild("own", false).compile(args[1]);
        for (Path path : filesIn("out/own")) {
            String name = path.getFileName().toString();
            if (RESERVED.matcher(name).matches() && !Arrays.asList(args).contains(name)) {
                Path aside = Path.of("out/aside").resolve(Path.of("out/own").relativize(path));
                Files.createDirectories(aside.getParent());
                Files.move(path, aside);
            }
        }
        for (String folder : List.of("visible", "hidden")) {
            new GraderBuild(folder, args[0].equals("listing")).compile(args[1] + File.pathSeparator + "out/own");
        }
    }

    private static List<Path> filesIn(String folder) throws IOException {
        Files.createDirectories(Path.of(folder));
        try (Stream<Path> paths = Files.walk(Path.of(folder))) {
            return paths.filter(Files::isRegularFile).collect(Collectors.toList());
        }
    }

    private void compile(String classPath) throws IOException {
        Files.createDirectories(Path.of("out", folder));
        List<String> options = List.of("-proc:none", "-nowarn", "-parameters", "-implicit:none", "-Xmaxerrs", "1000",
                "-sourcepath", "", "-cp", classPath, "-d", "out/" + folder);
        for (boolean first = true; !texts.isEmpty(); first = false) {
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            List<JavaFileObject> sources = texts.keySet().stream().map(this::source).collect(Collectors.toList());
            JavacTask task = (JavacTask) JAVAC.getTask(null, FILES, said, options, null, sources);
            for (CompilationUnitTree unit : task.parse()) survey(unit, Trees.instance(task).getSourcePositions(), first);
            boolean parses = errors(said).isEmpty();
            if (parses) task.analyze();
            if (errors(said).isEmpty()) task.generate();
            if (errors(said).isEmpty()) return;
            for (String file : new ArrayList<>(texts.keySet())) mend(file, errors(said), parses);
        }
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> said) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(said.getDiagnostics());
        errors.removeIf(each -> each.getKind() != Diagnostic.Kind.ERROR);
        for (Diagnostic<?> error : errors) if (error.getSource() == null) throw new IllegalStateException(error.toString());
        return errors;
    }

    private JavaFileObject source(String file) {
        URI uri = Path.of(file).toUri();
        return new SimpleJavaFileObject(uri, JavaFileObject.Kind.SOURCE) {
            @Override public String getName() { return file; }
            @Override public CharSequence getCharContent(boolean lenient) { return texts.get(file); }
        };
    }

    private void survey(CompilationUnitTree unit, SourcePositions positions, boolean reports) {
        String file = unit.getSourceFile().getName();
        List<Part> found = new ArrayList<>();
        Deque<Map.Entry<String, Tree>> waiting = new ArrayDeque<>();
        for (Tree tree : unit.getImports()) waiting.add(Map.entry("", tree));
        for (Tree tree : unit.getTypeDecls()) waiting.add(Map.entry("", tree));
        while (!waiting.isEmpty()) {
            Part part = new Part();
            part.owner = waiting.peek().getKey();
            Tree tree = part.tree = waiting.pop().getValue(), modifiers = null;
            part.start = (int) positions.getStartPosition(unit, tree);
            part.end = (int) positions.getEndPosition(unit, tree);
            if (tree instanceof MethodTree) {
                MethodTree method = (MethodTree) tree;
                part.name = method.getName().toString();
                if (method.getBody() != null) part.body = (int) positions.getStartPosition(unit, method.getBody());
                for (Tree annotation : method.getModifiers().getAnnotations()) modifiers = annotation;
            } else if (tree instanceof VariableTree) {
                part.name = ((VariableTree) tree).getName().toString();
            } else if (tree instanceof ClassTree) {
                part.name = ((ClassTree) tree).getSimpleName().toString();
                for (Tree member : ((ClassTree) tree).getMembers()) waiting.add(Map.entry(part.name, member));
            }
            if (part.start < 0 || part.end < 0) continue;
            found.add(part);
            if (reports && !part.name.isEmpty() && !folder.equals("own")) {
                LineMap lines = unit.getLineMap();
                long first = lines.getLineNumber(part.start), last = lines.getLineNumber(part.end - 1);
                long heading = modifiers == null ? first : lines.getLineNumber(positions.getEndPosition(unit, modifiers)) + 1;
                if (part.body >= 0) heading = Math.min(heading, lines.getLineNumber(part.body));
                print("member", file, part.owner, part.name, first, heading, last);
            }
        }
        parts.put(file, found);
    }

    private void mend(String file, List<Diagnostic<? extends JavaFileObject>> errors, boolean parses) {
        Map<Part, String> broken = new TreeMap<>(Comparator.comparingInt((Part part) -> -part.start));
        boolean lost = false;
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            if (!error.getSource().getName().equals(file)) continue;
            Part inner = null;
            for (Part part : parts.get(file)) if (part.start <= error.getPosition() && error.getPosition() < part.end) inner = part;
            String cause = error.getMessage(Locale.ROOT);
            Matcher symbol = SYMBOL.matcher(cause);
            if (symbol.find()) cause = causes.getOrDefault(symbol.group(symbol.group(1) == null ? 2 : 1), cause);
            boolean whole = !parses || inner == null || inner.owner.isEmpty() && !(inner.tree instanceof ImportTree);
            boolean inBody = !whole && inner.body >= 0 && error.getPosition() >= inner.body;
            boolean isTest = !whole && inner.tree.toString().matches("(?s).*@[\\w.]*Test.*");
            String harm = !parses ? "syntax" : error.getCode().endsWith("doesnt.exist") && !whole && inner.tree instanceof ImportTree
                    ? "library" : whole || isTest && !inBody ? "lost" : "mended";
            print("error", file, harm, error.getLineNumber(), cause, error.toString());
            if (whole || folder.equals("own")) lost = true;
            else if (!broken.containsKey(inner) || !inBody) broken.put(inner, cause);
            if (!whole && !inBody) inner.body = -1;
        }
        if (lost) empty(file);
        else broken.forEach((part, cause) -> cut(file, part, cause));
    }

    /** The class stays, or a test that imports `java.util.*` could pass with the JDK's Stack. */
    private void empty(String file) {
        Matcher declared = Pattern.compile("(?m)^\\s*package\\s+[\\w.]+\\s*;").matcher(texts.get(file));
        String name = file.replaceAll(".*/|\\.java$", "");
        if (!folder.equals("own") || !stubbed.add(file)) texts.remove(file);
        else texts.put(file, (declared.find() ? declared.group() : "") + "public final class " + name + "{private " + name + "(){}}");
    }

    /** Lines keep their numbers. Parts are cut from the last to the first, so the others stay in place. */
    private void cut(String file, Part part, String cause) {
        String text = texts.get(file), stub = "";
        boolean keeps = part.body >= 0 && stubbed.add(file + ":" + part.owner + ":" + parts.get(file).indexOf(part) + part.name);
        if (keeps) {
            boolean passes = listing && String.valueOf(((MethodTree) part.tree).getReturnType()).equals("void");
            String literal = GraderTests.json(GraderTests.UNBUILT + cause).replace("\\u000a", "\\n").replace("\\u000d", "").replace("\\u0022", "'").replace("\\u005c", "/");
            stub = passes ? "{}" : "{throw new java.lang.LinkageError(" + literal + ");}";
        } else {
            causes.putIfAbsent(part.name, cause);
        }
        int start = keeps ? part.body : part.start;
        int end = Math.min(part.end, text.length());
        for (Part outer : parts.get(file)) if (outer.start < part.start && outer.end >= part.end) outer.end += stub.length();
        texts.put(file, text.substring(0, start) + stub + text.substring(start, end).replaceAll("[^\n]", " ") + text.substring(end));
    }

    private void print(String kind, Object... fields) {
        System.out.println(GraderTests.json(List.of(kind, folder, Arrays.asList(fields))));
    }
}
