//! Whether some function calls itself, directly or through others.

use super::functions::Function;
use super::names::{Name, NameUse};
use super::survey::Survey;

/// More functions of one name than this are not told apart.
const MOST_NAMESAKES: usize = 32;

/// One function's call of another, by their indices.
#[derive(Clone, Copy)]
pub struct Call {
    pub from: usize,
    pub to: usize,
    pub file: usize,
    pub line: usize,
    /// False where only the types, which we do not know, decide what is called.
    pub is_certain: bool,
}

/// Those of the student's functions that a call may reach, and whether it surely reaches one.
pub fn targets(name: &Name, caller: Option<&Function>, survey: &Survey) -> (Vec<usize>, bool) {
    let Survey { functions, by_name, conventions, .. } = survey;
    let home = caller.and_then(|caller| caller.owner);
    let fitting = |wanted: &dyn Fn(Option<&str>) -> bool| -> Vec<usize> {
        let takes = |function: &Function| match name.role {
            NameUse::Call(Some(count)) => function.arity.contains(&count),
            _ => true,
        };
        let namesakes = by_name.get(name.text).into_iter().flatten().copied().take(MOST_NAMESAKES);
        namesakes.filter(|&it| wanted(functions[it].owner) && takes(&functions[it])).collect()
    };
    let qualifier = name.path.iter().rev().nth(1).map(String::as_str);
    let sure = match qualifier {
        None if conventions.methods_need_an_object => fitting(&|it| it.is_none()),
        None => match fitting(&|it| it == home) {
            own if own.is_empty() => fitting(&|it| it.is_none()),
            own => own,
        },
        Some(object) if name.path.len() == 2 && conventions.own_object.contains(&object) => {
            fitting(&|it| it == home)
        }
        Some(_) => fitting(&|it| it == qualifier),
    };
    if !sure.is_empty() {
        let is_certain = sure.len() == 1;
        return (sure, is_certain);
    }
    let possible = match qualifier {
        None if conventions.methods_need_an_object => Vec::new(),
        Some("super") if name.is_member => fitting(&|it| it.is_some() && it != home),
        // It may be inherited, or the object may be of the student's class.
        _ if qualifier.is_none() || name.is_member => fitting(&|it| it.is_some()),
        _ => fitting(&|it| it.is_none()),
    };
    (possible, false)
}

/// A call that is part of a cycle.
pub fn on_a_cycle(calls: &[Call], functions: usize) -> Option<Call> {
    let (mut made, mut callers) = (vec![Vec::new(); functions], vec![Vec::new(); functions]);
    for call in calls {
        made[call.from].push(*call);
        callers[call.to].push(call.from);
    }
    // Take away the functions whose calls all end. Each that is left calls another that is left.
    let mut open: Vec<_> = made.iter().map(Vec::len).collect();
    let mut ended: Vec<_> = (0..functions).filter(|&function| open[function] == 0).collect();
    while let Some(function) = ended.pop() {
        for &caller in &callers[function] {
            open[caller] -= 1;
            if open[caller] == 0 {
                ended.push(caller);
            }
        }
    }
    let (mut function, mut seen) =
        (open.iter().position(|&calls| calls > 0)?, vec![false; functions]);
    loop {
        let call = *made[function].iter().find(|call| open[call.to] > 0)?;
        if std::mem::replace(&mut seen[function], true) {
            return Some(call);
        }
        function = call.to;
    }
}
