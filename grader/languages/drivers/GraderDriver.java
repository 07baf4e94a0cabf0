import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Calls a function. Its arguments: the class, the method, and each parameter's "leaf:depth". */
final class GraderDriver {
    static BufferedReader in;
    static Writer out;

    public static void main(String[] args) throws Throwable {
        in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), "UTF-8"));
        final PrintStream debug =
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), false, "UTF-8");
        System.setOut(debug);
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override public void run() { debug.flush(); }
        });
        Object[] values = new Object[args.length - 2];
        for (int i = 0; i < values.length; i++) {
            String[] type = args[i + 2].split(":");
            values[i] = read(type[0], Integer.parseInt(type[1]));
        }
        try {
            write(call(Class.forName(args[0]), args[1], values));
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            debug.flush();
        }
        out.flush();
        System.exit(0);
    }

    static Object call(Class<?> owner, String name, Object[] values) throws Exception {
        Method[] methods = owner.getDeclaredMethods();
        for (boolean onlyPublic : new boolean[] {true, false}) {
            for (Method method : methods) {
                if (!method.getName().equals(name) || method.getParameterCount() != values.length) continue;
                if (onlyPublic && !Modifier.isPublic(method.getModifiers())) continue;
                Object[] args = new Object[values.length];
                try {
                    Type[] types = method.getGenericParameterTypes();
                    for (int i = 0; i < args.length; i++) args[i] = convert(values[i], types[i]);
                } catch (ClassCastException misfit) {
                    continue;
                }
                method.setAccessible(true);
                if (Modifier.isStatic(method.getModifiers())) return method.invoke(null, args);
                return method.invoke(create(owner), args);
            }
        }
        throw new IllegalArgumentException(name.concat(" has parameters of other types than the exercise gives"));
    }

    /** An inner class, as IDE plug-ins make of Solution, needs an object of the class around it. */
    static Object create(Class<?> type) throws Exception {
        boolean inner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    /** Text, whether a string or characters, is a String; a list is an Object[]. */
    static Object read(String leaf, int depth) throws IOException {
        String line = in.readLine();
        if (depth == (leaf.equals("char") ? 1 : 0) && (leaf.equals("char") || leaf.equals("str"))) return line;
        if (depth > 0) {
            Object[] items = new Object[Integer.parseInt(line)];
            for (int i = 0; i < items.length; i++) items[i] = read(leaf, depth - 1);
            return items;
        }
        if (leaf.equals("char")) return line.charAt(0);
        if (leaf.equals("bool")) return line.equals("1");
        if (leaf.equals("float")) return Double.valueOf(line.replace("inf", "Infinity").replace("nan", "NaN"));
        return Long.valueOf(line);
    }

    /** The value as the type that the method asks for: arrays and lists serve alike. */
    static Object convert(Object value, Type type) {
        if (type == String.class) return value instanceof Character ? value.toString() : (String) value;
        if (type == int.class || type == Integer.class) return ((Long) value).intValue();
        if (type == long.class || type == Long.class) return (Long) value;
        if (type == double.class || type == Double.class) return ((Number) value).doubleValue();
        if (type == float.class || type == Float.class) return ((Number) value).floatValue();
        if (type == boolean.class || type == Boolean.class) return (Boolean) value;
        if (type == char.class || type == Character.class) return (Character) value;
        if (type == char[].class) return ((String) value).toCharArray();
        Object[] items = value instanceof String ? characters((String) value) : (Object[]) value;
        if (type instanceof ParameterizedType) {
            ParameterizedType generic = (ParameterizedType) type;
            Class<?> raw = (Class<?>) generic.getRawType();
            List<Object> list = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
            for (Object item : items) list.add(convert(item, generic.getActualTypeArguments()[0]));
            return raw.cast(list);
        }
        Class<?> itemType = ((Class<?>) type).getComponentType();
        if (itemType == null) throw new ClassCastException();
        Object array = Array.newInstance(itemType, items.length);
        for (int i = 0; i < items.length; i++) Array.set(array, i, convert(items[i], itemType));
        return array;
    }

    static Object[] characters(String text) {
        Object[] items = new Object[text.length()];
        for (int i = 0; i < items.length; i++) items[i] = text.charAt(i);
        return items;
    }

    static void write(Object value) throws IOException {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.write(String.valueOf(value));
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.write('"');
            out.write(value.toString().replace("\\", "\\\\").replace("\"", "\\\""));
            out.write('"');
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray());
        } else if (value.getClass().isArray()) {
            out.write('[');
            for (int i = 0, length = Array.getLength(value); i < length; i++) {
                if (i > 0) out.write(',');
                write(value instanceof Object[] ? ((Object[]) value)[i] : Array.get(value, i));
            }
            out.write(']');
        } else {
            out.write("{}");
        }
    }
}
