//! A student's function hides the library's of its name only where a call could be of theirs.

use super::*;

fn meets_recursion(language: Language, text: &str) -> bool {
    let rule = Rule { forbid: vec![], require: vec![Term::parse("recursion").unwrap()] };
    rule.broken_by(&usage(language, &[("lab.c", text)]).unwrap(), None).is_none()
}

#[test]
fn a_call_that_the_students_function_cannot_take_is_the_librarys() {
    for (language, text) in [
        (Cpp, "void sort(int*a,int n){\nsort(a,a+n);}"),
        (Cpp, "void sort(int a[], unsigned n) { if (n > 1)\nsort(a + 1, a + 1 + n); }"),
        (Cpp, "void sort(std::vector<int> &v, size_t n) {\nsort(v.begin(), v.begin() + n); }"),
        (Cpp, "void sort(int *a, int n) {} int main() { int b[2];\nsort(b, b + 2); }"),
        (Cpp, "struct L { list<int> x; void sort() {\nx.sort(); } };"),
        (Rust, "impl L { fn sort(&mut self) {\nself.x.sort(); } }"),
        (Python, "class L:\n def sort(self): self.x.sort()"),
        (Python, "class L:\n def sort(self): return self.x.sort(reverse=True)"),
        (
            Python,
            "class L:\n def sort(self): self.x.sort(); return self.x\n def __init__(self): self.x = []",
        ),
        (Python, "class L:\n def sort(self): y = [i for i in self.x]; y.sort(); return y"),
    ] {
        assert_lines(&[(language, text, "sort", 2), (language, text, "recursion", 0)]);
        assert!(!meets_recursion(language, text), "{text}");
    }
}

#[test]
fn a_call_that_the_students_function_may_take_stays_theirs() {
    for (language, text) in [
        (Cpp, "void sort(int *a, int n) { if (n) sort(a + 1, n - 1); }"),
        (Cpp, "void sort(int *a, int n) { int *mid = a + n / 2; sort(a, mid - a); }"),
        (Cpp, "void sort(int *a, int n) { sort(a, a[0] + *a); }"),
        (Cpp, "void sort(int *a, int *end) { sort(a, a + 1); }"),
        (Cpp, "void sort(int *a, bool more) { sort(a, a); }"),
        (Cpp, "void sort(Range r, int at) { sort(r, r.begin() + 1); }"),
        (Cpp, "void sort(int *a, int n) { { int *k; } int k = 1; sort(a, k); }"),
        (C, "void sort(int *a, int n) { sort(a, a + n); }"),
        (Python, "class L:\n def sort(self):\n  if self.x: self.x.sort()"),
        (Python, "class L:\n def sort(self): self.x.sort()\nclass M:\n def sort(self): pass"),
        (Python, "class L:\n def sort(self, *k): return self.x.sort(1, 2)"),
        (Python, "class L:\n def sort(self, k): return self.x.sort(i for i in k if i)"),
        (Python, "class L:\n def sort(self): self.x = []; self.x, n = L(), 1; self.x.sort()"),
        (Python, "class L:\n def sort(self):\n  for y in [self.x]: y.sort()\n  y = []"),
        (Python, "y = []\nclass L:\n def sort(self, y=None): return y.sort()"),
    ] {
        assert_lines(&[(language, text, "sort", 0)]);
        assert!(meets_recursion(language, text), "{text}");
    }
}
