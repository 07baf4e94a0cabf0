package grader;

import java.lang.reflect.*;
import java.util.*;

/** The runtime for Java. It calls none of a submission's methods, such as toString. */
public final class GraderCalls {
    private static long total, helpers, recorded, lines, events, hidden, written, parts;
    private static boolean late;
    private static final StringBuilder text = new StringBuilder();
    private static final java.io.OutputStream out;
    static {
        try { out = new java.io.FileOutputStream("grader_trace.jsonl"); } catch (java.io.IOException e) { throw new Error(e); }
        Runtime.getRuntime().addShutdownHook(new Thread() { public void run() { write(ENDED); } });
    }

    public static synchronized void write(int site, Object... values) {
        text.setLength(0);
        text.append(site).append(' ').append(total).append(' ').append(helpers);
        for (Object value : values) { parts = 300; text.append('\t'); show(value, 0); }
        written += text.append('\n').length();
        try { out.write(text.toString().getBytes("UTF-8")); } catch (java.io.IOException e) { Runtime.getRuntime().halt(0); }
    }
    private static void count() {
        if (++events > MAX_EVENTS || hidden > MAX_DEPTH) { write(STOPPED); Runtime.getRuntime().halt(0); }
    }
    public static boolean enter(int site, int isHelper) {
        boolean isSpared = isHelper > 0 && hidden == 0 && recorded > MAX_CALLS / 4;
        count(); total++; helpers += isSpared ? 1 : 0;
        if (isSpared || hidden > 0 || late || recorded >= MAX_CALLS || written > MAX_BYTES) return ++hidden == 0;
        late = recorded++ >= MAX_CALLS - MAX_CALLS / 4;
        return true;
    }
    public static boolean line(int site, int isKept) {
        count();
        if (hidden > 0 || written > MAX_BYTES) return false;
        if (lines++ < MAX_LINES && written < MAX_BYTES / 3) return true;
        if (lines < MAX_EVENTS) { lines = MAX_EVENTS; write(CUT); }
        return isKept > 0;
    }
    public static boolean result(int site) { return hidden == 0; }
    public static void raised(Throwable e) { if (hidden == 0) write(RAISED, e.getClass().getSimpleName()); }
    public static void leave() { if (hidden > 0) hidden--; else { late = false; write(LEFT); } }

    private static void show(Object x, int depth) {
        Class<?> type = x == null ? Object.class : x.getClass();
        boolean isOwn = type.getClassLoader() != null && !(x instanceof Enum);
        if (--parts < 0 || depth > 5) text.append("{\"text\":\"…\"}");
        else if (x == null || x instanceof Boolean || !isOwn && x instanceof Number) text.append(x);
        else if (!isOwn && (x instanceof CharSequence || x instanceof Character || x instanceof Enum)) {
            String s = x instanceof Enum ? ((Enum<?>) x).name() : x.toString();
            text.append('"');
            for (char c : (s.length() > 100 ? s.substring(0, 100).concat("…") : s).toCharArray())
                text.append(c < 32 || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
            text.append('"');
        } else if (type.isArray() || !isOwn && (x instanceof Collection || x instanceof Map || x instanceof Map.Entry)) {
            List<Object> items = new ArrayList<>();
            try {
                if (type.isArray()) for (int at = 0; at < Array.getLength(x) && at <= 300; at++) items.add(Array.get(x, at));
                else if (x instanceof Map.Entry) Collections.addAll(items, ((Map.Entry<?, ?>) x).getKey(), ((Map.Entry<?, ?>) x).getValue());
                else for (Object item : x instanceof Map ? ((Map<?, ?>) x).entrySet() : (Collection<?>) x) if (items.add(item) && items.size() > 300) break;
            } catch (RuntimeException stale) { parts = 0; items.add(null); }  // a view of a list that has changed
            String kind = x instanceof Map || x instanceof Set ? "{\"set\":[" : x instanceof Map.Entry ? "{\"tuple\":[" : "[";
            text.append(kind);
            for (int at = 0; at < items.size() && (at == 0 || parts >= 0); at++) { text.append(at > 0 ? "," : ""); show(items.get(at), depth + 1); }
            text.append(kind == "[" ? "]" : "]}");
        } else try {
            Field value = type.getDeclaredField("val");
            value.setAccessible(true);
            text.append("{\"node\":"); show(value.get(x), depth + 1); text.append('}');
        } catch (Exception e) { text.append("{\"text\":\"<").append(type.getSimpleName().split("\\$")[0]).append(">\"}"); }
    }
}
