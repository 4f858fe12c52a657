//! The notation of commands.

use dg::minecraft::nbt::{Compound, Value, compound};
use dg::minecraft::snbt;
use proptest::prelude::*;

#[test]
fn each_form_has_its_type() {
    let text = r#" { a: 1b, b: -2S, c: 3, d: 4l, e: .5f, f: 1e2, g: true, h: 300b, 'i j': "\u00e9\n\"", k: nan, } "#;
    let expected = compound([
        ("a", Value::Byte(1)),
        ("b", Value::Short(-2)),
        ("c", Value::Int(3)),
        ("d", Value::Long(4)),
        ("e", Value::Float(0.5)),
        ("f", Value::Double(100.0)),
        ("g", Value::Byte(1)),
        ("h", "300b".into()),
        ("i j", "é\n\"".into()),
        ("k", "nan".into()),
    ]);
    assert_eq!(snbt::parse(text), Ok(expected));
}

#[test]
fn a_slip_is_placed_and_deep_nesting_is_refused() {
    assert_eq!(snbt::parse("{a: 1 b: 2}").unwrap_err(), "expected `,` or `}` at character 7");
    assert!(snbt::parse("{a: [I; 1.5]}").unwrap_err().contains("`1.5`"));
    assert!(
        snbt::parse(&format!("{{a: {}", "[".repeat(100_000))).unwrap_err().contains("512 deep")
    );
}

fn any_compound() -> impl Strategy<Value = Compound> {
    let leaf = prop_oneof![
        any::<i8>().prop_map(Value::Byte),
        any::<i64>().prop_map(Value::Long),
        (-1e9_f32..1e9).prop_map(Value::Float),
        (-1e9..1e9).prop_map(Value::Double),
        "[ -~é]{0,6}".prop_map(Value::String),
        prop::collection::vec(any::<i32>(), 0..3)
            .prop_map(|numbers| Value::IntArray(fastnbt::IntArray::new(numbers))),
    ];
    let value = leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            (inner.clone(), 0..3_usize).prop_map(|(item, count)| Value::List(vec![item; count])),
            prop::collection::hash_map("[ -~]{0,4}", inner, 0..3).prop_map(Value::Compound),
        ]
    });
    prop::collection::hash_map("[ -~]{0,4}", value, 0..4)
}

proptest! {
    #![proptest_config(crate::support::seeded(500))]

    #[test]
    fn what_is_written_reads_back(data in any_compound()) {
        prop_assert_eq!(snbt::parse(&snbt::write(&data)), Ok(data));
    }
}
