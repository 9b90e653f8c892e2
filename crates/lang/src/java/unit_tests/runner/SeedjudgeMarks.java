package seedjudge_harness;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;

/** What `@GradedTest` says of a test. Courses have their own copies of it, so it is known by its name. */
final class SeedjudgeMarks {
    Double weight;
    boolean isHidden;

    /** Methods of one name are one test, with the sum of their weights. */
    SeedjudgeMarks(Class<?> owner, String name) throws ReflectiveOperationException {
        if (owner == null) return;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name) || method.isSynthetic()) continue;
            for (Annotation mark : method.getAnnotations()) {
                if (mark.annotationType().getSimpleName().equals("GradedTest")) read(mark);
            }
        }
    }

    private void read(Annotation mark) throws ReflectiveOperationException {
        for (Method element : mark.annotationType().getDeclaredMethods()) {
            element.setAccessible(true);
            if (element.getName().matches("max_score|points")) {
                weight = (weight == null ? 0 : weight) + Double.parseDouble(element.invoke(mark).toString());
            } else if (element.getName().equals("visibility")) {
                isHidden |= !element.invoke(mark).toString().equalsIgnoreCase("visible");
            }
        }
    }
}
