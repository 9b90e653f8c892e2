package seedjudge_harness;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has JUnit list the teacher's tests, or run the chosen ones. */
public final class SeedjudgeRunner {
    /** One generation of JUnit. A test's id is its class and its method, as in `lab.Outer$Inner#adds`. */
    interface Engine {
        /** Adds each test's class by its id. */
        void find(List<Class<?>> classes, Map<String, Class<?>> found) throws Throwable;

        void assertFalsehood();

        void run(SeedjudgeResults results);
    }

    /** Why the code that was last called does not build. */
    static volatile String unbuilt;

    private SeedjudgeRunner() {}

    /** Stands for the teacher's code that does not build with this program. */
    public static Error unbuilt(String why) {
        unbuilt = why;
        return new LinkageError(why);
    }

    public static void main(String[] arguments) throws Exception {
        SeedjudgeChannel channel = new SeedjudgeChannel();
        System.setIn(new ByteArrayInputStream(new byte[0]));
        // As -ea does, since none of the teacher's or the student's classes has been loaded yet.
        SeedjudgeRunner.class.getClassLoader().setDefaultAssertionStatus(true);
        try {
            listOrRun(channel, chosen());
            channel.send("done");
        } catch (OutOfMemoryError error) {
            System.err.println(error);
            Runtime.getRuntime().halt(1);
        } catch (Throwable thrown) {
            String why = "JUnit says: " + thrown + (thrown.getCause() == null ? "" : ": " + thrown.getCause());
            channel.send("cannot_run", "why", why);
        }
        // Neither a thread that still runs nor a shutdown hook may keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    private static List<String> chosen() throws IOException {
        List<String> ids = new ArrayList<>();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(new FileInputStream(SeedjudgeSuite.SELECTION_FILE), "UTF-8"))) {
            for (String id = lines.readLine(); id != null; id = lines.readLine()) ids.add(id);
        }
        return ids;
    }

    private static void listOrRun(SeedjudgeChannel channel, List<String> chosen) throws Throwable {
        Engine[] engines = SeedjudgeSuite.engines();
        Map<String, Class<?>> found = new LinkedHashMap<>();
        for (Engine engine : engines) engine.find(testClasses(), found);
        unbuilt = null;
        if (chosen.isEmpty()) {
            List<Object> tests = new ArrayList<>();
            Map<String, SeedjudgeMarks> marks = new LinkedHashMap<>();
            boolean hasWeights = false;
            for (String id : found.keySet()) {
                marks.put(id, new SeedjudgeMarks(declaring(found.get(id), methodOf(id)), methodOf(id)));
                hasWeights |= marks.get(id).weight != null;
            }
            for (String id : found.keySet()) {
                Class<?> owner = declaring(found.get(id), methodOf(id));
                Double weight = marks.get(id).weight;
                // On Gradescope, a test with no weight earns nothing.
                if (hasWeights && weight == null) weight = 0.0;
                tests.add(SeedjudgeChannel.object("id", id, "name", methodOf(id), "file", owner == null ? "" : owner.getName(),
                        "weight", weight, "hidden", marks.get(id).isHidden));
            }
            channel.send("listed", "tests", tests);
            return;
        }
        channel.send("found", "ids", found.keySet());
        boolean passes = false;
        for (Engine engine : engines) passes |= passesControl(engine);
        channel.send("control", "passed", passes);
        SeedjudgeResults results = new SeedjudgeResults(channel, chosen);
        for (Engine engine : engines) engine.run(results);
        for (String id : chosen) results.end(id);
    }

    private static String methodOf(String id) {
        return id.substring(id.indexOf('#') + 1);
    }

    private static List<Class<?>> testClasses() {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : SeedjudgeSuite.TEST_CLASSES) {
            try {
                Class<?> found = Class.forName(name, false, SeedjudgeRunner.class.getClassLoader());
                // An inner class runs as a part of the one around it.
                if (!found.isMemberClass() || java.lang.reflect.Modifier.isStatic(found.getModifiers())) classes.add(found);
            } catch (ClassNotFoundException leftOut) {
                // A helper that does not build with this program. A class with tests is never left out.
            }
        }
        return classes;
    }

    private static Class<?> declaring(Class<?> type, String method) {
        if (type == null) return null;
        for (java.lang.reflect.Method own : type.getDeclaredMethods()) {
            if (own.getName().equals(method) && !own.isSynthetic()) return type;
        }
        Class<?> owner = declaring(type.getSuperclass(), method);
        for (Class<?> contract : type.getInterfaces()) {
            if (owner == null) owner = declaring(contract, method);
        }
        return owner;
    }

    private static boolean passesControl(Engine engine) {
        try {
            engine.assertFalsehood();
            return true;
        } catch (AssertionError expected) {
            return false;
        }
    }
}
