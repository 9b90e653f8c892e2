use super::*;

#[test]
fn the_monster_class_is_graded_on_its_functions() {
    let course = Course::new();
    course.copy("problems").copy("submissions/monster");
    let gradebook = course.run("grade submissions/monster -p monster-functions --json -").json();
    assert_eq!(
        verdicts(&gradebook),
        "ada:AC bo:AC chen:AC dara:WA eli:WA fay:AC gus:AC hana:AC ivo:AC jun:AC kim:AC lea:AC milo:CE"
    );
    assert_eq!(
        reason(&gradebook, "eli", 4),
        "`Beat(3, 3, 3, 3)` should return false; it returned true"
    );
    assert_eq!(cases(&gradebook, "dara"), "WA WA WA WA WA AC AC");
}

#[test]
fn the_linked_list_has_tests_a_memory_group_and_a_bundle() {
    if !crate::harness::has_sanitizers() {
        return;
    }
    let course = Course::new();
    course.copy("problems").copy("submissions/linked-list");
    let gradebook = course.run("grade submissions/linked-list --json -").json();
    assert_eq!(verdicts(&gradebook), "ada:AC bo:WA chen:RE dara:WA");
    assert_eq!(cases(&gradebook, "chen"), "AC AC AC RE AC AC AC AC AC");
    assert_eq!(cases(&gradebook, "dara"), "AC AC WA WA WA WA AC AC AC");
    assert_eq!(
        reason(&gradebook, "dara", 2),
        "the test does not build: your code has no `list_remove`"
    );
    assert!(
        reason(&gradebook, "bo", 6).starts_with("memory that line 15 allocates is never freed")
    );

    course.run("bundle linked-list --out out").exits(0);
    assert!(course.read("out/problems/linked-list/starter/list.c").contains("list_new"));
    let bundled = course
        .run("grade submissions/linked-list -p out/problems/linked-list.toml --json -")
        .json();
    for id in ["ada", "bo", "chen", "dara"] {
        assert_eq!(grade_of(&bundled, id)["score"], grade_of(&gradebook, id)["score"]);
    }
}
