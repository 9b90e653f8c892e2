// The gradebook of 150 invented students with long and non-Latin names, made without grading.

const GIVEN = [
  "Łukasz", "Søren", "María de los Ángeles", "Irene", "Oluwaseun Adébáyọ̀", "Nguyễn Thị Phương",
  "Jürgen", "Anne-Sophie", "Venkata Subrahmanya", "Renée", "Đorđe", "Je", "Işıl",
];
const FAMILY = [
  "Fernández de Córdoba y Ruiz", "Müller-Lüdenscheidt", "O’Brien", "Wiśniewski", "Kierkegaard",
  "Ramachandran Krishnamurthy", "van der Westhuizen", "Pereira", "Andrianampoinimerinatompokoindrindra",
];
const OTHER_SCRIPTS = [
  "欧阳明月", "山田\u3000太郎", "김서연", "Александра Константиновна Преображенская",
  "Κωνσταντίνος Παπαδόπουλος", "عبد الرحمن بن محمد", "נועה בן דוד", "प्रिया शर्मा", "สมชาย ใจดี",
];
export const TWIN = "María de los Ángeles Fernández de Córdoba y Ruiz de Alarcón";
export const LONG_CASE = "an_empty_list_followed_by_a_list_of_one_negative_number_and_nothing_else";
export const LONG_LINE = `  printf("${"a very long line of source, ".repeat(8)}which ends here");`;
const INPUT = "\n3\n1 2 3\n";

const GROUPS = [
  { name: "public", size: 20, points: 30 },
  { name: "edge cases", size: 10, points: 10, allOrNothing: true },
  { name: "large", size: 30, points: 60, hidden: true },
];

const WRONG = "line 1 should be `6`; the program printed ";
/** How many fail in each way, on which cases, and with what hint. The rest are accepted. */
const FAILURES = [
  { count: 23, verdict: "WA", every: 1, code: "prompt", hint: (n) => `The answer is there, but so is \`Enter ${n} numbers:\`. Print only what the statement asks for.` },
  { count: 17, verdict: "WA", every: 7, code: "overflow", hint: () => "The two numbers differ by a multiple of 2^32. Is the total held in a 32-bit integer?" },
  { count: 11, verdict: "WA", every: 12, code: "known-mistake", hint: () => "The sum of an empty list is 0, and not its first number." },
  { count: 8, verdict: "TLE", every: 19, code: "too-slow", hint: () => "The program runs out of time on an input far larger than those it gets right. Look for a method that does less work, such as one without a loop inside a loop." },
  { count: 5, verdict: "CE", code: "compile-error", hint: (n) => `Line ${n}: expected ';' before 'return'.`, gist: () => "The build fails: expected ';'" },
  { count: 4, verdict: "PE", every: 2, code: "spacing", hint: () => "The values are right, and only spaces or line breaks differ." },
  { count: 3, verdict: "RE", every: 5, code: "exception", hint: (n) => `Line ${n} raises KeyError: ${n}.`, gist: (n) => `The program raises KeyError: ${n}.` },
  { count: 6, verdict: "WA", every: 9 },
  { count: 1, verdict: "JE" },
];

const excerpt = (text) => ({ text, offset: 0, lines_before: 0, starts_mid_line: false, total_bytes: text.length });

export const cases = GROUPS.flatMap(({ name: group, size, hidden = false }) =>
  Array.from({ length: size }, (_, index) => {
    const name = group === "edge cases" ? `${LONG_CASE}_${index}` : `${group}-${String(index + 1).padStart(2, "0")}`;
    return { name, group, hidden, seed: null, input: excerpt(INPUT), digest: "" };
  }),
);

function nameOf(index) {
  if (index < 2) return TWIN;
  if (index % 16 === 5) return OTHER_SCRIPTS[Math.floor(index / 16) % OTHER_SCRIPTS.length];
  return `${GIVEN[index % GIVEN.length]} ${FAMILY[index % FAMILY.length]}`;
}

function resultOf({ name, group, hidden }, at, failure, index) {
  const result = { name, group, hidden, verdict: "AC", cpu_ms: 2 + (index % 9), wall_ms: 12, memory_kib: 1400 };
  if (!failure) return result;
  if (!failure.every) return { ...result, verdict: null, cpu_ms: 0, wall_ms: 0, memory_kib: 0 };
  if ((at + 1) % failure.every !== 0) return result;
  const output = `${7 + index}\n`;
  const evidence = at + 1 > failure.every ? undefined : {
    answer: excerpt("6\n"), output: excerpt(output), stderr: excerpt(""),
    comparison: { mode: "lines", ignore_case: false }, difference: { answer_offset: 0, output_offset: 0 },
  };
  const reason = { TLE: "used more than 1 s of CPU time", RE: "exited with status 1" }[failure.verdict];
  return { ...result, verdict: failure.verdict, reason: reason ?? `${WRONG}\`${output.trim()}\``, evidence };
}

function groupOf({ name, size, points, allOrNothing }, results) {
  const passed = results.filter((it) => it.group === name && it.verdict === "AC").length;
  const share = allOrNothing ? Number(passed === size) : passed / size;
  const counting = allOrNothing ? "all-or-nothing" : "equal-shares";
  return { name, passed, cases: size, points: points * share, max_points: points, counting };
}

function gradeOf(index) {
  // 37 shares no factor with 150, so this spreads each kind of failure over the class.
  const failure = FAILURES.flatMap((it) => Array(it.count).fill(it))[(index * 37) % 150];
  const [id, verdict] = [String(20270000 + index), failure?.verdict ?? "AC"];
  const number = 3 + (index % 40);
  const results = cases.map((it, at) => resultOf(it, at, failure, index));
  const groups = failure && !failure.every ? [] : GROUPS.map((it) => groupOf(it, results));
  const score = verdict === "JE" ? null : groups.reduce((sum, group) => sum + group.points, 0);
  return {
    id, name: nameOf(index), origin: `class/${id}.c`, language: "c", verdict,
    score, max_score: 100, raw_score: score, groups, late: false,
    notes: verdict === "JE" ? ["main.c is a Word document, not a source"] : [],
    hints: failure?.code ? [{ code: failure.code, text: failure.hint(number), gist: failure.gist?.(number) }] : [],
    cases: results, source_digest: "", behaviour: id,
    sources: [{ path: "main.c", text: `int main(void) {\n${LONG_LINE}\n}\n` }],
  };
}

export const submissions = Array.from({ length: 150 }, (_, index) => gradeOf(index));

const problem = {
  name: "sums", title: "Sums of lists", origin: "sums.toml", rand: "glibc", max_score: 100, cases, submissions,
  limits: { time_ms: 1000, memory_bytes: 268435456, output_bytes: 8388608, build_time_ms: 30000, build_memory_bytes: 2147483648 },
};
export const gradebook = {
  format: 1, sandbox: { level: "full", layers: ["landlock", "seccomp"] }, compilers: { c: "gcc 12.2.0" }, problems: [problem],
};
