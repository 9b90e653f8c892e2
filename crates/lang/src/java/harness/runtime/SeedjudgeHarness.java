// Nothing in a package can see a student's own String, Math or Object, which is in another or in none.
package seedjudge_harness;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Runs one probe, and reports what happened. */
public final class SeedjudgeHarness {
    public interface Value {
        Object get() throws Throwable;
    }

    public interface Action {
        void run() throws Throwable;
    }

    private SeedjudgeHarness() {}

    /** javac picks this overload for an expression that has a value, and else the next. */
    public static Value probe(Value value) {
        return value;
    }

    public static Value probe(Action action) {
        return () -> {
            action.run();
            return null;
        };
    }

    public static void main(String[] arguments) throws Throwable {
        // As -ea does, for every class but this one, since no other has been loaded yet.
        SeedjudgeHarness.class.getClassLoader().setDefaultAssertionStatus(true);
        int number = Integer.parseInt(System.getenv("SEEDJUDGE_PROBE"));
        String report = "";
        try (OutputStream file = new FileOutputStream("seedjudge-report")) {
            report = call("HOST", number);
            file.write(report.getBytes("UTF-8"));
        } catch (Throwable thrown) {
            throw withoutOurFrames(thrown);
        }
        // A thread that is still running must not keep the JVM alive.
        System.out.flush();
        System.exit(0);
    }

    static String call(String host, int number) throws Throwable {
        Value probe;
        try {
            Method method = Class.forName(host).getDeclaredMethod("seedjudge_probe_" + number);
            method.setAccessible(true);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            probe = (Value) method.invoke(isStatic ? null : instanceOf(method.getDeclaringClass()));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        } catch (ReflectiveOperationException ours) {
            return "?the class " + host + " cannot be reached: " + ours;
        }
        try {
            return SeedjudgeValues.json(probe.get());
        } catch (AssertionError failure) {
            StackTraceElement[] frames = failure.getStackTrace();
            boolean isInProbe = frames.length > 0 && frames[0].getMethodName().contains("seedjudge_probe_");
            if (isInProbe) return "!" + (failure.getMessage() == null ? "an assertion does not hold" : failure.getMessage());
            throw failure;
        }
    }

    /** As `java` makes one for a `main` that is not static. */
    static Object instanceOf(Class<?> host) throws ReflectiveOperationException {
        Constructor<?> constructor = host.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    static Throwable withoutOurFrames(Throwable thrown) {
        List<StackTraceElement> kept = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.toString().matches("(?i).*(seedjudge|\\.reflect\\.).*")) break;
            kept.add(frame);
        }
        thrown.setStackTrace(kept.toArray(new StackTraceElement[0]));
        return thrown;
    }
}
