//! Fuzzes the reader with valid and damaged manifests, comparing it with the original values and with `kubectl`.

#[path = "../../../../tests/fuzz/rounds.rs"]
mod rounds;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use self::rounds::{fuzz, mutate, pick};
use super::tests::read_by_kubectl;
use super::{Limits, Manifests, read_string, to_yaml};

const TOKENS: [&str; 48] = [
    "no", "y", "null", "~", "1e3", "010", "0x", "_", "1", ".", "-", "- ", "---", "...", ":", ": ", " ", "  ", "\n",
    "\n", "a", "a", "#", " #", "'", "\"", "\\", "\t", "\r", "<<", "[", "]", "{", "}", ",", "|", ">", "?", "&a ", "*a",
    "!!str ", "é", "😀", "\0", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}",
];

/// YAML styles that people write but [`to_yaml`] never produces.
const STYLES: [&str; 10] = [
    "a: &a {b: 1, c: [x, 'y z']}\nd:\n  <<: *a\n  b: 2\n",
    "a: >-\n  one\n  two\n\n    three\nb: |+\n  kept\n\nc: |2\n    x\n",
    "a: one\n  two # note\nb: 'it''s\n\n  long'\nc: \"\\u00e9\\t\\\n  x\"\n",
    "a:\n- b: 1\n  c:\n  - - x\n    - y\n-\n- ? k\n  : v\n",
    "a: [1, {b: c, d}, [e: f], \"g\":h,\n  0x1F, 1_0.5]\n",
    "a: !!int '1'\nb: !!bool yes\nc: !!float 1\n? !!str 2\n: off\n",
    "url: http://a.b:80/c?d=e#f\ntime: 12:30:45\nday: 2001-01-01\n",
    "cel: 'a ? {\"b\": 1} : c[?\"d\"]'\nhost: \"*.a.com\"\nrule: a in (b, c),!d\n",
    "# note\n\na:   1   # note\n\n  # note\nb:\n  # note\n  - 2\n",
    "a: {\"b\": [true, null, -1.5e3], \"c\": {\"d\": \"\\ud83d\"}}\n",
];

fn random_text(random: &mut Rng) -> String {
    let text: String = (0..random.usize(..5)).map(|_| pick(random, &TOKENS)).collect();
    text.repeat(if random.u8(..100) == 0 { 400 } else { 1 })
}

fn random_value(random: &mut Rng, depth: usize) -> Value {
    match random.u8(..if depth == 0 { 6 } else { 10 }) {
        0 => pick(random, &[json!(null), json!(true), json!(1e30), json!(-1.5e-9), json!(0.25)]),
        1 => random.i64(..).into(),
        2..6 => random_text(random).into(),
        6 | 7 => (0..random.usize(..4)).map(|_| random_value(random, depth - 1)).collect(),
        _ => (0..random.usize(..4)).map(|_| (random_text(random), random_value(random, depth - 1))).collect(),
    }
}

fn damaged_document(random: &mut Rng) -> String {
    let text = match random.u8(..4) {
        0 => to_yaml(&json!({"a": random_value(random, 2)})),
        _ => pick(random, &STYLES).to_owned(),
    };
    mutate(random, &text, &TOKENS)
}

fn read(text: &str) -> Manifests {
    read_string("fuzz", text, &Limits::default())
}

fn values(input: Manifests) -> Vec<Value> {
    input.documents.into_iter().map(|document| document.to_value()).collect()
}

/// Returns the fields that `kubectl` reads from each document, by index. Documents that it refuses are left out.
fn fields_by_kubectl(documents: &[String]) -> BTreeMap<usize, Value> {
    let files = documents.iter().enumerate().map(|(index, fields)| object(index, fields));
    let index = |object: &Value| object["metadata"]["name"].as_str()?.strip_prefix('n')?.parse().ok();
    read_by_kubectl(files)
        .into_iter()
        .filter_map(|object| Some((index(&object)?, fields_of(large_numbers_as_floats(object)))))
        .collect()
}

/// Converts large numbers to floats, because Go prints floats below 10²¹ as if they were integers.
fn large_numbers_as_floats(value: Value) -> Value {
    match value {
        Value::Number(number) if !number.is_i64() => json!(number.as_f64()),
        Value::Array(items) => items.into_iter().map(large_numbers_as_floats).collect(),
        Value::Object(map) => map.into_iter().map(|(key, item)| (key, large_numbers_as_floats(item))).collect(),
        other => other,
    }
}

fn object(index: usize, fields: &str) -> String {
    format!("apiVersion: a/v1\nkind: T\nmetadata:\n  name: n{index}\nstart: 0\n{fields}")
}

fn fields_of(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        for key in ["apiVersion", "kind", "metadata", "start"] {
            fields.remove(key);
        }
    }
    object
}

#[test]
#[ignore = "needs the tools of ./dev test"]
fn written_yaml_and_json_read_back_unchanged() {
    let generate = |random: &mut Rng| (0..300).map(|_| json!({"v": random_value(random, 3)})).collect::<Vec<_>>();
    fuzz(4, generate, |samples, tally| {
        let theirs = fields_by_kubectl(&samples.iter().map(to_yaml).collect::<Vec<_>>());
        for (index, sample) in samples.iter().enumerate() {
            for text in [to_yaml(sample), format!("{sample}"), format!("{sample:#}")] {
                assert_eq!(values(read(&text)), std::slice::from_ref(sample), "{text}");
            }
            assert!(theirs.get(&index) == Some(sample), "{}", to_yaml(sample));
            tally.note("unchanged");
        }
    });
}

#[test]
fn a_damaged_document_is_reported_at_its_own_lines_and_the_others_are_still_read() {
    let generate = |random: &mut Rng| match random.u8(..4) {
        0 => {
            let json = format!("{:#}", json!({"a": random_value(random, 2)}));
            mutate(random, &json, &TOKENS)
        }
        _ => damaged_document(random),
    };
    let tally = fuzz(3_000, generate, |damaged, tally| {
        // A NUL would make the reader refuse the whole file rather than one document.
        let damaged = damaged.replace('\0', "").replace('a', "SECRET");
        let input = read(&format!("first: 1\n---\n{damaged}\n---\nlast: 1\n"));
        let [first, between @ .., last] = &input.documents[..] else { panic!("{input:?}") };
        assert_eq!((first.value(), last.value()), (&json!({"first": 1}), &json!({"last": 1})));
        assert_eq!(last.line, 4 + format!("{damaged}\n").replace("\r\n", "\n").matches(['\r', '\n']).count());
        for error in &input.errors {
            assert!(error.line.is_some_and(|line| (2..last.line).contains(&line)), "{error:?}");
            assert!(!error.message.contains("SECRET") && !error.message.contains(char::is_control), "{error:?}");
        }
        for document in between {
            assert!((2..last.line).contains(&document.line), "{document:?}");
            assert_eq!(values(read(&to_yaml(document.value()))), std::slice::from_ref(document.value()));
        }
        tally.note(if input.errors.is_empty() { "read" } else { "refused" });
    });
    tally.expect(&["read", "refused"]);
}

#[test]
#[ignore = "needs the tools of ./dev test"]
fn documents_that_kubectl_also_accepts_give_the_same_value() {
    let generate = |random: &mut Rng| (0..500).map(|_| damaged_document(random)).collect::<Vec<_>>();
    let tally = fuzz(3, generate, |documents, tally| {
        let mut theirs = fields_by_kubectl(documents);
        for (index, text) in documents.iter().enumerate() {
            let input = read(&object(index, text));
            let ours = input.errors.is_empty().then(|| fields_of(values(input).remove(0)));
            tally.note(match (ours, theirs.remove(&index)) {
                (None, None) => "both refuse",
                (Some(_), None) => "only we read it",
                (None, Some(_)) => "only kubectl reads it",
                (ours, theirs) if ours == theirs => "same value",
                _ if text.split(['\n', '\r']).any(|line| line.starts_with('\u{feff}')) => {
                    "we drop a byte order mark that starts a line"
                }
                (ours, theirs) => panic!("{text:?} is {} to us, and {} to kubectl", json!(ours), json!(theirs)),
            });
        }
    });
    tally.expect(&["same value", "both refuse"]);
}
