import java.io.*;
import java.lang.reflect.*;
import java.math.BigInteger;
import java.util.*;

/**
 * Calls a submission's methods. tasks/wire.py describes what it reads and writes.
 *
 * <p>Each argument stands for one declared function: a class, a method or "new", and then the words
 * of `describe` in languages/reflection.py. It is "-" for a function that the submission lacks.
 * Given no calls, it says whether each function takes the declared types.
 * There are no lambdas and no `+` on strings here, as they slow the start of every case.
 */
final class GraderDriver {
    static final int MAX_NODES = 4_000_000, MAX_DEPTH = 64;
    static final Map<Class<?>, Object> objects = new HashMap<>();
    static final Map<Class<?>, Field[]> nodeFields = new HashMap<>();
    static final byte[] buffer = new byte[1 << 16];
    static int position, filled;
    static Writer out;

    /** A type as the problem declares it. */
    static final class Declared {
        final String kind;
        final Declared[] parts;

        Declared(StringTokenizer words) {
            kind = words.nextToken();
            parts = new Declared[Integer.parseInt(words.nextToken())];
            for (int i = 0; i < parts.length; i++) parts[i] = new Declared(words);
        }

        Declared part(int at) { return parts[kind.equals("tuple") ? at : 0]; }
    }

    Class<?> owner;
    Executable target; // null when no method takes the declared types
    Type[] types;
    Declared[] declared;
    int changes;
    int[] keeps;

    GraderDriver(String description, ClassLoader loader) throws Exception {
        StringTokenizer words = new StringTokenizer(description, " ");
        owner = Class.forName(words.nextToken(), false, loader);
        String name = words.nextToken();
        changes = Integer.parseInt(words.nextToken());
        keeps = new int[Integer.parseInt(words.nextToken())];
        for (int i = 0; i < keeps.length; i++) keeps[i] = Integer.parseInt(words.nextToken());
        declared = new Declared(words).parts;
        boolean creates = name.equals("new");
        for (Executable each : creates ? owner.getDeclaredConstructors() : methods(owner, name)) {
            if (each.isSynthetic() || !(creates || each.getName().equals(name))) continue;
            if (each.getParameterCount() != declared.length + (creates && isInner(owner) ? 1 : 0)) continue;
            Type[] all = each.getGenericParameterTypes();
            Type[] own = Arrays.copyOfRange(all, all.length - declared.length, all.length);
            boolean fits = target == null || !Modifier.isPublic(target.getModifiers());
            for (int i = 0; i < own.length; i++) fits = fits && fits(declared[i], own[i]);
            if (!fits) continue;
            target = each;
            types = own;
            each.setAccessible(true);
        }
    }

    public static void main(String[] args) throws Throwable {
        out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), "UTF-8"));
        final PrintStream debug =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), false, "UTF-8");
        System.setOut(debug);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { debug.flush(); }
        });
        int calls = readInt();
        if (calls < 0) Batch.answer(args);
        GraderDriver[] functions = functions(args, GraderDriver.class.getClassLoader());
        if (calls == 0) {
            for (GraderDriver each : functions) out.write(each != null && each.target == null ? "misfit\n" : "fits\n");
        }
        try {
            callEach(functions, calls);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            debug.flush();
        }
        out.flush();
        System.exit(0);
    }

    static GraderDriver[] functions(String[] args, ClassLoader loader) throws Exception {
        GraderDriver[] functions = new GraderDriver[args.length];
        for (int i = 0; i < args.length; i++) if (!args[i].equals("-")) functions[i] = new GraderDriver(args[i], loader);
        return functions;
    }

    static void callEach(GraderDriver[] functions, int calls) throws Exception {
        while (calls-- > 0) {
            GraderDriver function = functions[readInt()];
            if (function == null) out.write("<missing>\n");
            else function.call();
        }
    }

    /** Loads the submission for a batch: anew for each input, if it has static fields that can change. */
    static final class Batch extends ClassLoader {
        static final Map<String, byte[]> files = new HashMap<>();
        final List<Class<?>> loaded = new ArrayList<>();

        Batch() { super(getSystemClassLoader().getParent()); }

        static void answer(String[] args) throws Exception {
            Batch loader = null;
            GraderDriver[] functions = null;
            for (int size; (size = readInt()) > 0; out.flush()) {
                int end = position + size; // all of a batch is in the buffer
                objects.clear();
                try {
                    if (loader == null || loader.keepsState()) functions = functions(args, loader = new Batch());
                    callEach(functions, readInt());
                    out.write("\n<done>\n");
                } catch (Throwable thrown) {
                    out.write("\n<failed>\n");
                }
                position = end;
            }
            Runtime.getRuntime().halt(0);
        }

        boolean keepsState() {
            for (int i = 0; i < loaded.size(); i++) {
                for (Field field : loaded.get(i).getDeclaredFields()) {
                    boolean isPlain = field.getType().isPrimitive() || field.getType() == String.class;
                    int modifiers = field.getModifiers();
                    if (Modifier.isStatic(modifiers) && !(isPlain && Modifier.isFinal(modifiers))) return true;
                }
            }
            return false;
        }

        @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!files.containsKey(name)) {
                File path = new File(System.getProperty("java.class.path"), name.replace('.', '/').concat(".class"));
                try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
                    files.put(name, new byte[(int) file.length()]);
                    file.readFully(files.get(name));
                } catch (IOException missing) {
                    throw new ClassNotFoundException(name);
                }
            }
            Class<?> type = defineClass(name, files.get(name), 0, files.get(name).length);
            loaded.add(type);
            return type;
        }

        @Override protected java.net.URL findResource(String name) { return getSystemResource(name); }
    }

    void call() throws Exception {
        Object[] args = new Object[types.length];
        for (int i = 0; i < args.length; i++) args[i] = read(declared[i], types[i]);
        Object result = null;
        if (target instanceof Method) {
            result = ((Method) target).invoke(Modifier.isStatic(target.getModifiers()) ? null : object(owner), args);
        } else {
            objects.put(owner, create((Constructor<?>) target, args));
        }
        write(changes < 0 ? result : asDeclared(args, changes), 0, false);
        out.write('\n');
        for (int kept : keeps) {
            write(asDeclared(args, kept), 0, false);
            out.write('\n');
        }
    }

    /** Text that the method took as characters is text again. */
    Object asDeclared(Object[] args, int at) {
        Object value = args[at];
        if (!declared[at].kind.equals("str") || value instanceof String) return value;
        if (value instanceof char[]) return new String((char[]) value);
        StringBuilder text = new StringBuilder();
        for (Object each : value instanceof Collection ? ((Collection<?>) value).toArray() : (Object[]) value) text.append(each);
        return text;
    }

    /** Those of the class, or of the nearest that it extends which has one of this name. */
    static Method[] methods(Class<?> type, String name) {
        Method[] own = type.getDeclaredMethods();
        for (Method each : own) if (!each.isSynthetic() && each.getName().equals(name)) return own;
        return type.getSuperclass() == null ? own : methods(type.getSuperclass(), name);
    }

    /** The one object of a class, on which its methods are called. */
    static Object object(Class<?> type) throws Exception {
        if (!objects.containsKey(type)) objects.put(type, create(simplest(type)));
        return objects.get(type);
    }

    static Constructor<?> simplest(Class<?> type) {
        Constructor<?> best = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (best == null || each.getParameterCount() < best.getParameterCount()) best = each;
        }
        best.setAccessible(true);
        return best;
    }

    /** `args` are the last arguments. Any before them are zero, or the object around an inner class. */
    static Object create(Constructor<?> constructor, Object... args) throws Exception {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] all = new Object[types.length];
        int first = all.length - args.length;
        for (int i = 0; i < first; i++) all[i] = Array.get(Array.newInstance(types[i], 1), 0);
        if (isInner(constructor.getDeclaringClass())) all[0] = object(types[0]);
        System.arraycopy(args, 0, all, first, args.length);
        return constructor.newInstance(all);
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(inside(type, 0)), 0).getClass();
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        return raw(((TypeVariable<?>) type).getBounds()[0]);
    }

    /** The type of an array's items, or a type argument. */
    static Type inside(Type type, int at) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof WildcardType) return inside(((WildcardType) type).getUpperBounds()[0], at);
        if (type instanceof ParameterizedType) {
            Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
            return arguments[Math.min(at, arguments.length - 1)];
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    /** Whether a parameter of this type can hold every value of the declared one. */
    static boolean fits(Declared declared, Type type) {
        Class<?> raw = raw(type);
        switch (declared.kind) {
            case "None": return !raw.isPrimitive();
            case "bool": return raw == boolean.class || raw.isAssignableFrom(Boolean.class);
            case "bigint": return raw.isAssignableFrom(BigInteger.class);
            case "int": case "long": return number(0, raw, false) != null;
            case "float": return raw == float.class || raw == Float.class || raw == double.class
                    || raw.isAssignableFrom(Double.class);
            case "char": return raw == char.class || raw == String.class || raw.isAssignableFrom(Character.class);
            case "str": return raw.isAssignableFrom(String.class) || raw == char[].class
                    || (raw.isArray() || collection(raw, false) != null) && raw(inside(type, 0)) == Character.class;
            case "TreeNode": return fields(raw).length == 3;
            case "ListNode": return fields(raw).length == 2;
            case "dict": return map(raw) != null
                    && fits(declared.parts[0], inside(type, 0)) && fits(declared.parts[1], inside(type, 1));
            case "union":
                for (Declared part : declared.parts) if (!fits(part, type)) return false;
                return true;
            default:
                if (raw == String.class) return declared.kind.equals("list") && declared.parts[0].kind.equals("char");
                if (!raw.isArray() && !isPair(declared, raw)) {
                    if (collection(raw, declared.kind.equals("set")) == null) return false;
                    // A set would lose a list's order and repeats.
                    if (Set.class.isAssignableFrom(raw) && !declared.kind.equals("set")) return false;
                }
                for (int i = 0; i < declared.parts.length; i++) if (!fits(declared.parts[i], inside(type, i))) return false;
                return true;
        }
    }

    static boolean isPair(Declared declared, Class<?> raw) {
        return declared.parts.length == 2 && Map.Entry.class.isAssignableFrom(raw);
    }

    static Object number(long value, Class<?> raw, boolean wide) {
        if (raw == int.class || raw == Integer.class || !wide && raw.isAssignableFrom(Integer.class)) return (int) value;
        if (raw == long.class || raw.isAssignableFrom(Long.class)) return value;
        if (raw == double.class || raw == Double.class) return (double) value;
        if (raw == float.class || raw == Float.class) return (float) value;
        return raw == BigInteger.class ? BigInteger.valueOf(value) : null;
    }

    static Collection<Object> collection(Class<?> raw, boolean isSet) {
        if (!isSet && raw.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
        if (raw.isAssignableFrom(LinkedHashSet.class)) return new LinkedHashSet<>();
        if (raw.isAssignableFrom(ArrayList.class)) return new ArrayList<>();
        if (raw.isAssignableFrom(LinkedList.class)) return new LinkedList<>();
        if (raw.isAssignableFrom(TreeSet.class)) return new TreeSet<>();
        if (raw.isAssignableFrom(Stack.class)) return new Stack<>();
        return raw == ArrayDeque.class ? new ArrayDeque<>() : null;
    }

    static Map<Object, Object> map(Class<?> raw) {
        if (raw.isAssignableFrom(LinkedHashMap.class)) return new LinkedHashMap<>();
        return raw.isAssignableFrom(TreeMap.class) ? new TreeMap<>() : null;
    }

    /** A node's value and then its links, whatever the class calls them. Empty for any other class. */
    static Field[] fields(Class<?> type) {
        Field[] found = nodeFields.get(type);
        if (found != null) return found;
        Field value = null;
        Map<String, Field> links = new LinkedHashMap<>();
        for (Field field : type.getClassLoader() == null ? new Field[0] : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
            field.setAccessible(true);
            if (field.getType() == type) links.put(field.getName(), field);
            else if (number(0, field.getType(), false) != null && (value == null || field.getName().equals("val"))) value = field;
        }
        Field[] all = links.values().toArray(new Field[0]);
        if (value == null || all.length == 0) found = new Field[0];
        else if (links.containsKey("left") && links.containsKey("right")) found = new Field[] {value, links.get("left"), links.get("right")};
        else if (links.containsKey("next")) found = new Field[] {value, links.get("next")};
        else found = all.length == 1 ? new Field[] {value, all[0]} : new Field[] {value, all[0], all[1]};
        nodeFields.put(type, found);
        return found;
    }

    static int readByte() throws IOException {
        if (position == filled) {
            position = 0;
            if ((filled = System.in.read(buffer)) < 0) throw new EOFException();
        }
        return buffer[position++];
    }

    static long readLong() throws IOException {
        long value = 0, sign = 1;
        for (int next; (next = readByte()) != '\n'; ) {
            if (next == '-') sign = -1;
            else value = 10 * value + (next - '0');
        }
        return sign * value;
    }

    static int readInt() throws IOException { return (int) readLong(); }

    static String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next; (next = readByte()) != '\n'; ) line.append((char) next);
        return line.toString();
    }

    /** The next value, as the type that the method asks for. */
    static Object read(Declared declared, Type type) throws Exception {
        Class<?> raw = raw(type);
        switch (declared.kind) {
            case "None": return null;
            case "bool": return readInt() == 1;
            case "bigint": return new BigInteger(readLine());
            case "int": return number(readLong(), raw, false);
            case "long": return number(readLong(), raw, true);
            case "float":
                double real = Double.parseDouble(readLine().replace("inf", "Infinity").replace("nan", "NaN"));
                return raw == float.class || raw == Float.class ? (Object) (float) real : (Object) real;
            case "char": return raw == String.class ? new String(Character.toChars(readInt())) : (Object) (char) readInt();
            case "str": return readText(type);
            case "TreeNode": case "ListNode": return readNodes(raw);
            case "union": return read(declared.parts[readInt()], type);
            case "dict":
                Map<Object, Object> map = map(raw);
                for (int left = readInt(); left > 0; left--) {
                    map.put(read(declared.parts[0], inside(type, 0)), read(declared.parts[1], inside(type, 1)));
                }
                return map;
            default: return readItems(declared, type);
        }
    }

    static Object readText(Type type) throws IOException {
        byte[] bytes = new byte[readInt()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) readByte();
        readByte();
        String text = new String(bytes, "UTF-8");
        Class<?> raw = raw(type);
        if (raw.isInstance(text)) return text;
        if (raw == char[].class) return text.toCharArray();
        Collection<Object> characters = raw.isArray() ? new ArrayList<>() : collection(raw, false);
        for (char each : text.toCharArray()) characters.add(each);
        return raw.isArray() ? characters.toArray(new Character[0]) : characters;
    }

    static Object readItems(Declared declared, Type type) throws Exception {
        Class<?> raw = raw(type);
        int count = declared.kind.equals("tuple") ? declared.parts.length : readInt();
        Type item = inside(type, 0);
        if (isPair(declared, raw)) {
            Object key = read(declared.parts[0], item), value = read(declared.parts[1], inside(type, 1));
            if (raw.isInterface()) return new AbstractMap.SimpleEntry<>(key, value);
            Constructor<?> pair = raw.getDeclaredConstructor(Object.class, Object.class);
            pair.setAccessible(true);
            return pair.newInstance(key, value);
        }
        if (raw == int[].class && declared.parts.length == 1 && declared.parts[0].kind.equals("int")) { // the usual large input, which need not be boxed
            int[] numbers = new int[count];
            for (int i = 0; i < count; i++) numbers[i] = readInt();
            return numbers;
        }
        if (raw == String.class || raw == char[].class) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < count; i++) text.appendCodePoint(readInt());
            return raw == String.class ? text.toString() : text.toString().toCharArray();
        }
        if (raw.isArray()) {
            Object array = Array.newInstance(raw(item), count);
            for (int i = 0; i < count; i++) Array.set(array, i, read(declared.part(i), item));
            return array;
        }
        Collection<Object> items = collection(raw, declared.kind.equals("set"));
        for (int i = 0; i < count; i++) items.add(read(declared.part(i), item));
        return items;
    }

    /** A linked list is read as a tree whose nodes have one link and no gaps. */
    static Object readNodes(Class<?> type) throws Exception {
        Field[] fields = fields(type);
        Constructor<?> constructor = simplest(type);
        List<Object> nodes = new ArrayList<>();
        int links = fields.length - 1;
        for (int i = 0, count = readInt(); i < count; i++) {
            if (links == 2 && readInt() == 0) continue;
            Object node = create(constructor);
            fields[0].set(node, number(readLong(), fields[0].getType(), false));
            if (i > 0) fields[1 + (i - 1) % links].set(nodes.get((i - 1) / links), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** In a map's key a list is written as a tuple, since a list cannot be a key when it is read. */
    static void write(Object value, int depth, boolean inKey) throws Exception {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.write(String.valueOf(value));
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.write('"');
            out.write(value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r"));
            out.write('"');
        } else if (depth > MAX_DEPTH) {
            out.write("<cycle>");
        } else if (value instanceof Collection || value.getClass().isArray()) {
            Iterator<?> items = value instanceof Collection ? ((Collection<?>) value).iterator() : null;
            out.write(inKey ? '(' : '[');
            for (int i = 0; items != null ? items.hasNext() : i < Array.getLength(value); i++) {
                if (i > 0 && !inKey) out.write(',');
                Object item = items != null ? items.next() : value instanceof int[] ? ((int[]) value)[i] : Array.get(value, i);
                write(item, depth + 1, inKey);
                if (inKey) out.write(',');
            }
            out.write(inKey ? ')' : ']');
        } else if (value instanceof Map) {
            out.write('{');
            int written = 0;
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                if (written++ > 0) out.write(',');
                write(entry.getKey(), depth + 1, true);
                out.write(':');
                write(entry.getValue(), depth + 1, false);
            }
            out.write('}');
        } else if (value instanceof Map.Entry) {
            write(new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()}, depth, inKey);
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null), depth + 1, inKey);
        } else {
            writeNodes(value, fields(value.getClass()));
        }
    }

    static void writeNodes(Object root, Field[] fields) throws Exception {
        int size = fields.length == 0 ? 0 : size(root, fields);
        if (size <= 0 || size > MAX_NODES) {
            out.write(size < 0 ? "<cycle>" : size == 0 ? "<object>" : "<huge>");
            return;
        }
        List<Object> order = new ArrayList<>();
        order.add(root);
        for (int at = 0; size > 0; at++) {
            Object node = order.get(at);
            out.write(at == 0 ? '[' : ',');
            write(node == null ? null : fields[0].get(node), 0, false);
            if (node == null) continue;
            size--;
            for (int i = 1; i < fields.length; i++) order.add(fields[i].get(node));
        }
        out.write(']');
    }

    /** How many nodes would be written, or -1 for a cycle. A subtree may be shared without one. */
    static int size(Object root, Field[] fields) throws Exception {
        Map<Object, Integer> sizes = new IdentityHashMap<>(); // 0 while the node is on the path
        ArrayDeque<Object> path = new ArrayDeque<>();
        sizes.put(root, 0);
        path.push(root);
        descend:
        while (!path.isEmpty()) {
            int size = 1;
            for (int i = 1; i < fields.length; i++) {
                Object child = fields[i].get(path.peek());
                if (child == null) continue;
                Integer known = sizes.putIfAbsent(child, 0);
                if (known == null) {
                    path.push(child);
                    continue descend;
                }
                if (known == 0) return -1;
                size += known;
            }
            sizes.put(path.pop(), Math.min(size, MAX_NODES + 1));
        }
        return sizes.get(root);
    }
}
