//! Correct monster solutions that all differ, so that no two share a build or an execution.

pub fn c(index: usize) -> String {
    let battle = battle(index, r#"scanf("%d", &seed)"#, "printf");
    format!("#include <stdio.h>\n#include <stdlib.h>\n{battle}")
}

/// A third each: `<iostream>`, `<bits/stdc++.h>`, and a mix that varies from one to the next.
pub fn cpp(index: usize) -> String {
    const OPTIONAL: [&str; 5] = ["vector", "algorithm", "string", "iomanip", "map"];
    let mut headers = match index % 3 {
        0 => vec!["iostream"],
        1 => vec!["bits/stdc++.h"],
        _ => vec!["iostream", "cstdlib"],
    };
    if index % 3 == 2 {
        headers.extend((0..5).filter(|bit| (index / 3) >> bit & 1 == 1).map(|bit| OPTIONAL[bit]));
        let turn = index % headers.len();
        headers.rotate_left(turn);
    }
    let includes: String = headers.iter().map(|header| format!("#include <{header}>\n")).collect();
    let say = "#define SAY(...) do { char s[64]; snprintf(s, sizeof s, __VA_ARGS__); cout << s; } while (0)";
    format!(
        "{includes}using namespace std;\n{say}\n{}",
        battle(index, "(bool)(cin >> seed)", "SAY")
    )
}

pub fn endless_c(index: usize) -> String {
    let spin = "while (clock() < 5 * CLOCKS_PER_SEC) {} srand";
    format!("#include <time.h>\n{}", c(index).replace("srand", spin))
}

fn battle(index: usize, read_seed: &str, print: &str) -> String {
    format!(
        r#"
static int draw(int low, int high) {{ return rand() % (high - low + 1) + low; }}
static int beats(const int *a, const int *b) {{ return a[0] >= b[0] && a[1] >= b[1] && a[0] + a[1] > b[0] + b[1]; }}
int main(void) {{
    int seed, army[2][5][2];
    if ({read_seed} != 1) return {index} + 1;
    srand(seed);
    for (int g = 0; g < 2; g++)
        for (int m = 0; m < 5; m++) army[g][m][0] = draw(3, 8), army[g][m][1] = draw(1, 5);
    {print}("Monster Battle\n");
    for (int m = 0; m < 5; m++)
        for (int g = 0; g < 2; g++)
            {print}("Monster %d : (%3d%3d) %s", m + 1, army[g][m][0], army[g][m][1], g ? "\n" : "");
    for (int g = 0; g < 2; g++) {{
        int alive = 0;
        for (int m = 0; m < 5; m++) {{
            int beaten = 0;
            for (int n = 0; n < 5; n++) beaten |= beats(army[!g][n], army[g][m]);
            alive += !beaten;
        }}
        {print}("%d %s", alive, g ? "\n" : "");
    }}
}}
"#
    )
}

pub fn rust(index: usize) -> String {
    format!(
        r#"
extern "C" {{ fn srand(seed: i32); fn rand() -> i32; }}
fn draw(low: i32, high: i32) -> i32 {{ (unsafe {{ rand() }}) % (high - low + 1) + low }}
fn main() {{
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("student {index}");
    unsafe {{ srand(line.trim().parse().unwrap()) }};
    let army = || (0..5).map(|_| (draw(3, 8), draw(1, 5))).collect::<Vec<_>>();
    let armies = [army(), army()];
    println!("Monster Battle");
    for m in 0..5 {{
        for army in &armies {{ print!("Monster {{}} : ({{:3}}{{:3}}) ", m + 1, army[m].0, army[m].1); }}
        println!();
    }}
    for g in 0..2 {{
        let beaten = |m: &(i32, i32)| armies[1 - g].iter().any(|e| e.0 >= m.0 && e.1 >= m.1 && e != m);
        print!("{{}} ", armies[g].iter().filter(|m| !beaten(m)).count());
    }}
    println!();
}}
"#
    )
}
