import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Runs one probe, and reports its value as JSON. Names are in full, since a student may have a List. */
final class SeedjudgeHarness {
    private static final int MOST_YIELDED = 100_000;

    private SeedjudgeHarness() {}

    public static void main(String[] arguments) throws Throwable {
        // As -ea does, for every class but this one, since no other has been loaded yet.
        SeedjudgeHarness.class.getClassLoader().setDefaultAssertionStatus(true);
        int number = Integer.parseInt(System.getenv("SEEDJUDGE_PROBE"));
        String report = "";
        try (java.io.OutputStream file = new java.io.FileOutputStream("seedjudge-report")) {
            report = call("HOST", number);
            file.write(report.getBytes("UTF-8"));
        } catch (Throwable thrown) {
            throw withoutOurFrames(thrown);
        }
        // A test's thread that is still running must not keep the JVM alive.
        System.out.flush();
        System.exit(0);
    }

    static String call(String host, int number) throws Throwable {
        Method probe = Class.forName(host).getDeclaredMethod("seedjudge_probe_" + number);
        probe.setAccessible(true);
        try {
            return json(probe.invoke(null));
        } catch (InvocationTargetException wrapper) {
            Throwable thrown = wrapper.getCause();
            StackTraceElement[] frames = thrown.getStackTrace();
            boolean isInProbe = frames.length > 0 && frames[0].getMethodName().contains("seedjudge_probe_");
            if (isInProbe && thrown instanceof AssertionError) return ofTest(1, thrown);
            throw thrown;
        }
    }

    /** A failed assertion is a report. Any other exception is the program's crash. */
    static String ofTest(long testsRun, Throwable failure) throws Throwable {
        if (failure instanceof AssertionError) {
            return "!" + (failure.getMessage() == null ? "an assertion does not hold" : failure.getMessage());
        }
        if (failure != null) throw failure;
        return testsRun > 0 ? "true" : "!it was skipped";
    }

    static Throwable withoutOurFrames(Throwable thrown) {
        java.util.List<StackTraceElement> kept = new java.util.ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.toString().matches("(?i).*(seedjudge|\\.reflect\\.|org\\.junit\\.).*")) break;
            kept.add(frame);
        }
        thrown.setStackTrace(kept.toArray(new StackTraceElement[0]));
        return thrown;
    }

    static String json(Object value) {
        if (value == null || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof CharSequence || value instanceof Character) return quoted(value.toString());
        if (value instanceof Number && value.getClass().getName().startsWith("java.")) return number((Number) value);
        if (value instanceof java.util.Optional) return json(((java.util.Optional<?>) value).orElse(null));
        if (value instanceof java.util.OptionalInt) return json(((java.util.OptionalInt) value).stream().boxed().findAny());
        if (value instanceof java.util.OptionalLong) return json(((java.util.OptionalLong) value).stream().boxed().findAny());
        if (value instanceof java.util.OptionalDouble) return json(((java.util.OptionalDouble) value).stream().boxed().findAny());
        if (value instanceof java.util.Map) return map((java.util.Map<?, ?>) value);
        if (value instanceof java.util.Map.Entry) {
            java.util.Map.Entry<?, ?> entry = (java.util.Map.Entry<?, ?>) value;
            return tagged("tuple", list(new Object[] {entry.getKey(), entry.getValue()}));
        }
        if (value instanceof java.util.Set || value instanceof java.util.PriorityQueue) {
            return tagged("set", list(sorted(((java.util.Collection<?>) value).toArray())));
        }
        if (value.getClass().isArray()) return tagged("array", list(value));
        // Each part of a path is a path again, without end.
        if (value instanceof Iterable && !(value instanceof java.nio.file.Path)) {
            java.util.List<Object> items = new java.util.ArrayList<>();
            for (Object item : (Iterable<?>) value) items.add(item);
            return list(items.toArray());
        }
        if (value instanceof java.util.stream.BaseStream) return json(((java.util.stream.BaseStream<?, ?>) value).iterator());
        if (value instanceof java.util.Iterator) return yielded((java.util.Iterator<?>) value);
        String text = String.valueOf(value.toString());
        // Without a toString of its own, it prints nothing of its contents.
        boolean isOpaque = text.startsWith(value.getClass().getName() + "@");
        return isOpaque ? tagged("opaque", quoted("an object")) : tagged("printed", quoted(text));
    }

    static String yielded(java.util.Iterator<?> iterator) {
        java.util.List<Object> items = new java.util.ArrayList<>();
        while (items.size() < MOST_YIELDED && iterator.hasNext()) items.add(iterator.next());
        if (!iterator.hasNext()) return tagged("sequence", list(items.toArray()));
        return tagged("unfinished", quoted("an iterator of more than " + MOST_YIELDED + " items"));
    }

    /** For a kind of value that JSON does not have. */
    static String tagged(String kind, String json) {
        return "{\"@" + kind + "\":" + json + "}";
    }

    static String number(Number value) {
        if (value instanceof java.math.BigInteger) {
            java.math.BigInteger whole = (java.math.BigInteger) value;
            boolean fits = whole.bitLength() <= (whole.signum() < 0 ? 63 : 64);
            return fits ? whole.toString() : tagged("digits", quoted(whole.toString()));
        }
        double real = value.doubleValue();
        if (Double.isNaN(real)) return "\"nan\"";
        return Double.isInfinite(real) ? (real > 0 ? "\"inf\"" : "\"-inf\"") : value.toString();
    }

    static String list(Object array) {
        java.util.StringJoiner items = new java.util.StringJoiner(",", "[", "]");
        for (int at = 0; at < Array.getLength(array); at++) items.add(json(Array.get(array, at)));
        return items.toString();
    }

    static String map(java.util.Map<?, ?> map) {
        java.util.StringJoiner entries = new java.util.StringJoiner(",", "{", "}");
        boolean areKeysText = true;
        for (java.util.Map.Entry<?, ?> entry : map.entrySet()) {
            areKeysText &= entry.getKey() instanceof CharSequence || entry.getKey() instanceof Character;
            entries.add(quoted(String.valueOf(entry.getKey())) + ":" + json(entry.getValue()));
        }
        return areKeysText ? entries.toString() : tagged("map", entries.toString());
    }

    static Object[] sorted(Object[] items) {
        java.util.Arrays.sort(items, (a, b) -> String.valueOf(a).compareTo(String.valueOf(b)));
        return items;
    }

    static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
        }
        return json.append('"').toString();
    }
}
