use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const GRAMMARS: [Language; 5] =
    [Language::C, Language::Cpp, Language::Rust, Language::Python, Language::Java];

fn tokens(text: &str, grammar: Language) -> String {
    let tree = Tree::parse(text, grammar).unwrap();
    tree.root().tokens().map(Node::text).collect::<Vec<_>>().join("|")
}

#[test]
fn a_literal_is_one_token_and_a_comment_is_none() {
    assert_eq!(
        tokens("f(\"a // b\\n\", 'c'); /* d */", Language::C),
        "f|(|\"a // b\\n\"|,|'c'|)|;"
    );
    assert_eq!(tokens("auto s = R\"(a\")\"; // b", Language::Cpp), "auto|s|=|R\"(a\")\"|;");
    assert_eq!(
        tokens("/// a\nconst S: u8 = b'/'; /* /* b */ */", Language::Rust),
        "const|S|:|u8|=|b'/'|;"
    );
    assert_eq!(tokens("s = f'{a} # b' # c", Language::Python), "s|=|f'{a} # b'");
    assert_eq!(tokens("char c = '\"'; /** a */", Language::Java), "char|c|=|'\"'|;");
}

#[test]
fn a_node_knows_its_line_its_fields_and_its_parent() {
    let tree = Tree::parse("int f() {\n  while (王) g();\n}", Language::C).unwrap();
    let found = tree.root().descendants().find(|node| node.kind() == "while_statement").unwrap();
    assert_eq!((found.line(), found.child("condition").unwrap().text()), (2, "(王)"));
    assert_eq!(found.children().map(Node::text).collect::<Vec<_>>(), ["while", "(王)", "g();"]);
    assert_eq!(found.parent().unwrap().field(), Some("body"));
    assert!(tree.root().parent().is_none());
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let text = format!("x = {}1{};", "(".repeat(30_000), ")".repeat(30_000));
    let count = move || Tree::parse(&text, Language::Java).unwrap().root().tokens().count();
    let counted = std::thread::Builder::new().stack_size(256 << 10).spawn(count).unwrap().join();
    assert_eq!(counted.unwrap(), 60_004);
}

#[test]
fn a_text_past_the_size_or_the_time_is_refused() {
    let text = "int a;\n".repeat(MAX_BYTES / 7 + 1);
    assert_eq!(Tree::parse(&text, Language::C).err(), Some(Unparsed::TooLarge));
    let slow = Tree::parse_within(&text[..7000], Language::C, Duration::ZERO);
    assert_eq!(slow.err(), Some(Unparsed::TooSlow));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_tokens_in_order_within_their_parents(
        text in r#"([(){}\[\];:'"\\#/*<>=,\n\r\t \x00王]|for|if|def|fn|a|1|R"|f"){0,80}"#,
    ) {
        for grammar in GRAMMARS {
            let tree = Tree::parse(&text, grammar).unwrap();
            let ranges: Vec<_> = tree.root().tokens().map(Node::bytes).collect();
            prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
            for node in tree.root().descendants() {
                prop_assert!(node.children().all(|it| it.parent().unwrap().bytes() == node.bytes()));
            }
        }
    }
}
