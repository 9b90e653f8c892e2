//! A student's own JUnit files, which have no say in whether their program builds.

use super::source::{Outline, Uses};
use crate::harness::Assembly;

/// Those that the rest of the program names stay. The runner builds any that the teacher's tests name.
pub fn leave_out(assembly: &mut Assembly, own_units: &[String]) {
    let outline = |path: &str| assembly.read(path, |tree| Outline::of(path, tree));
    let uses_junit = |path: &String| {
        Uses::of(assembly.program.files.iter().filter(|file| file.path == *path)).junit()
    };
    let (mut tests, rest): (Vec<_>, Vec<_>) = assembly
        .program
        .units
        .iter()
        .cloned()
        .partition(|it| own_units.contains(it) && uses_junit(it));
    tests.retain(|test| {
        let classes = outline(test).classes;
        !rest.iter().map(|it| outline(it)).any(|it| classes.iter().any(|class| it.mentions(class)))
    });
    assembly.program.units.retain(|path| !tests.contains(path));
}
