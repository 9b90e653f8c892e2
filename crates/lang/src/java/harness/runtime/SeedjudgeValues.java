package seedjudge_harness;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.BaseStream;

/** A value as JSON. */
final class SeedjudgeValues {
    private static final int MOST_YIELDED = 100_000;

    private SeedjudgeValues() {}

    static String json(Object value) {
        if (value == null || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof CharSequence || value instanceof Character) return quoted(value.toString());
        if (value instanceof Number && value.getClass().getName().startsWith("java.")) return number((Number) value);
        if (value instanceof Optional) return json(((Optional<?>) value).orElse(null));
        if (value instanceof OptionalInt) {
            return json(((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null);
        }
        if (value instanceof OptionalLong) {
            return json(((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null);
        }
        if (value instanceof OptionalDouble) {
            return json(((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null);
        }
        if (value instanceof Map) return map((Map<?, ?>) value);
        if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            return tagged("tuple", list(new Object[] {entry.getKey(), entry.getValue()}));
        }
        if (value instanceof Set || value instanceof PriorityQueue) {
            return tagged("set", list(sorted(((Collection<?>) value).toArray())));
        }
        if (value.getClass().isArray()) return tagged("array", list(value));
        // Each part of a path is a path again, without end.
        if (value instanceof Iterable && !(value instanceof Path)) {
            List<Object> items = new ArrayList<>();
            for (Object item : (Iterable<?>) value) items.add(item);
            return list(items.toArray());
        }
        if (value instanceof BaseStream) return json(((BaseStream<?, ?>) value).iterator());
        if (value instanceof Iterator) return yielded((Iterator<?>) value);
        String text = String.valueOf(value.toString());
        // Without a toString of its own, it prints nothing of its contents.
        boolean isOpaque = text.startsWith(value.getClass().getName() + "@");
        return isOpaque ? tagged("opaque", quoted("an object")) : tagged("printed", quoted(text));
    }

    static String yielded(Iterator<?> iterator) {
        List<Object> items = new ArrayList<>();
        while (items.size() < MOST_YIELDED && iterator.hasNext()) items.add(iterator.next());
        if (!iterator.hasNext()) return tagged("sequence", list(items.toArray()));
        return tagged("unfinished", quoted("an iterator of more than " + MOST_YIELDED + " items"));
    }

    /** For a kind of value that JSON does not have. */
    static String tagged(String kind, String json) {
        return "{\"@" + kind + "\":" + json + "}";
    }

    static String number(Number value) {
        if (value instanceof BigInteger) {
            BigInteger whole = (BigInteger) value;
            boolean fits = whole.bitLength() <= (whole.signum() < 0 ? 63 : 64);
            return fits ? whole.toString() : tagged("digits", quoted(whole.toString()));
        }
        double real = value.doubleValue();
        if (Double.isNaN(real)) return "\"nan\"";
        return Double.isInfinite(real) ? (real > 0 ? "\"inf\"" : "\"-inf\"") : value.toString();
    }

    static String list(Object array) {
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int at = 0; at < Array.getLength(array); at++) items.add(json(Array.get(array, at)));
        return items.toString();
    }

    static String map(Map<?, ?> map) {
        StringJoiner entries = new StringJoiner(",", "{", "}");
        boolean areKeysText = true;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            areKeysText &= entry.getKey() instanceof CharSequence || entry.getKey() instanceof Character;
            entries.add(quoted(String.valueOf(entry.getKey())) + ":" + json(entry.getValue()));
        }
        return areKeysText ? entries.toString() : tagged("map", entries.toString());
    }

    static Object[] sorted(Object[] items) {
        Arrays.sort(items, (a, b) -> String.valueOf(a).compareTo(String.valueOf(b)));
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
