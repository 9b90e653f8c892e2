package seedjudge_harness;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Collection;

/** The socket that events go through. No static field leads here, so reflection does not find the token. */
final class SeedjudgeChannel {
    private final FileInputStream in = new FileInputStream(FileDescriptor.in);
    private final FileOutputStream out = new FileOutputStream(FileDescriptor.in);
    /** A test may put others in their place. */
    private final PrintStream[] printed = {System.out, System.err};
    private final StringBuilder token = new StringBuilder();

    SeedjudgeChannel() throws IOException {
        for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) token.append((char) next);
    }

    /** Each field is a name and then its value. */
    synchronized void send(String event, Object... fields) {
        for (PrintStream stream : printed) stream.flush();
        StringBuilder line = new StringBuilder(token).append("{\"event\":\"").append(event).append('"');
        if (fields.length > 0) line.append(',');
        line.append(object(fields).substring(1)).append('\n');
        try {
            out.write(line.toString().getBytes("UTF-8"));
            in.read();
        } catch (IOException closed) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** A StringBuilder is JSON already, and a String is text. */
    static StringBuilder object(Object... fields) {
        StringBuilder json = new StringBuilder("{");
        for (int at = 0; at < fields.length; at += 2) {
            write(json.append(at == 0 ? "\"" : ",\"").append(fields[at]).append("\":"), fields[at + 1]);
        }
        return json.append('}');
    }

    private static void write(StringBuilder json, Object value) {
        if (value instanceof Collection) {
            String comma = "";
            json.append('[');
            for (Object item : (Collection<?>) value) {
                write(json.append(comma), item);
                comma = ",";
            }
            json.append(']');
        } else if (value instanceof String) {
            json.append('"');
            for (char letter : ((String) value).toCharArray()) {
                if (letter >= ' ' && letter != '"' && letter != '\\') json.append(letter);
                else json.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
            }
            json.append('"');
        } else {
            json.append(value);
        }
    }
}
