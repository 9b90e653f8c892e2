import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Runs one probe, and reports its value as JSON. Names are in full, since a student may have a List. */
final class SeedjudgeHarness {
    private SeedjudgeHarness() {}

    public static void main(String[] arguments) throws Throwable {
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
            throw wrapper.getCause();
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
        if (value instanceof java.util.Optional) return json(((java.util.Optional<?>) value).orElse(null));
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            if (Double.isNaN(number)) return "\"nan\"";
            return Double.isInfinite(number) ? (number > 0 ? "\"inf\"" : "\"-inf\"") : value.toString();
        }
        boolean isHuge = value instanceof java.math.BigInteger && ((java.math.BigInteger) value).bitLength() > 63;
        if (value == null || value instanceof Boolean || (value instanceof Number && !isHuge)) {
            return String.valueOf(value);
        }
        java.util.StringJoiner items = new java.util.StringJoiner(",");
        if (value instanceof java.util.Map) {
            for (java.util.Map.Entry<?, ?> entry : ((java.util.Map<?, ?>) value).entrySet()) {
                items.add(quoted(String.valueOf(entry.getKey())) + ":" + json(entry.getValue()));
            }
            return "{" + items + "}";
        }
        if (value instanceof java.util.Set) value = sorted(((java.util.Set<?>) value).toArray());
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(json(item));
        } else if (value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) items.add(json(Array.get(value, at)));
        } else {
            return quoted(value.toString());
        }
        return "[" + items + "]";
    }

    static Object[] sorted(Object[] items) {
        java.util.Arrays.sort(items, (a, b) -> a instanceof Number && b instanceof Number
                ? Double.compare(((Number) a).doubleValue(), ((Number) b).doubleValue())
                : String.valueOf(a).compareTo(String.valueOf(b)));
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
