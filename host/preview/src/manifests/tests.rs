use std::fs;

use serde_json::json;

use super::*;

fn read_within(bytes: impl AsRef<[u8]>, limits: &Limits) -> Manifests {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read(&[file.path().into()], limits)
}

fn read_text(bytes: impl AsRef<[u8]>) -> Manifests {
    read_within(bytes, &Limits::default())
}

fn values(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    let input = read_text(bytes);
    assert!(input.errors.is_empty(), "{:?}", input.errors);
    input.documents.into_iter().map(|document| document.to_value()).collect()
}

/// Returns the objects that `kubectl` reads from these files, leaving out the files that it refuses.
pub(super) fn read_by_kubectl(files: impl IntoIterator<Item = String>) -> Vec<Value> {
    let kubectl = pilotage_sandbox::Sandbox::kubectl().expect("`./dev test` provides kubectl");
    let dir = tempfile::tempdir().unwrap();
    for (index, text) in files.into_iter().enumerate() {
        fs::write(dir.path().join(format!("{index}.yaml")), text).unwrap();
    }
    let mut command = std::process::Command::new(kubectl);
    command.env_clear().env("HOME", dir.path()).current_dir(&dir);
    let output = command.args(["annotate", "--local", "-f=.", "-o=json", "a=b"]).output().unwrap();
    let objects: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    assert!(!objects.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    objects
}

fn assert_kubectl_agrees(yaml: &str) {
    let yaml = format!("apiVersion: a/v1\nkind: T\nmetadata: {{name: t}}\n{yaml}");
    let theirs = read_by_kubectl([yaml.clone()]);
    let (ours, theirs) = (values(yaml).remove(0)["v"].take(), theirs[0]["v"].as_array().unwrap());
    assert_eq!(ours.as_array().unwrap().len(), theirs.len());
    for (ours, theirs) in ours.as_array().unwrap().iter().zip(theirs) {
        assert_eq!(ours, theirs);
    }
}

#[test]
#[ignore = "needs the tools of ./dev test"]
fn scalars_keys_and_merges_mean_what_they_do_to_kubectl() {
    assert_eq!(
        values("[no, 010, 1e3, 1_000, 2001-01-01, 1:30]"),
        [json!([false, 8, 1000, 1000, "2001-01-01", "1:30"])]
    );
    let cases = "y;oN;Off;~;;0o10;08;09.5;-0x1f;0b11;-0b1;-0b-1;0b-1a;0b-;!!str 0b-1;1E+3;_1;1_0.5;.5_0;._5;1.;+1;-0.0;1e999;1e21;1e18;+inf;0x1p2;\
        9223372036854775807;18446744073709551616;0xFFFFFFFFFFFFFFFFF;123456789012345678.0;\
        !!str 1;!!str;!!int '1';!!float 1;!foo 1;! 1;!!set {a, b};<<;{1: a, 1.5: b, no: c, 1.28: d, 0.0001: e, -999999.9: f};\
        {a: 1, a: 2};&m {a: 1, <<: {a: 2, b: 3}};{<<: [{a: 1}, *m], b: 4};{'<<': *m};{&k no: *k};|\n  end";
    assert_kubectl_agrees(&cases.split(';').fold("v:".into(), |yaml: String, case| format!("{yaml}\n- {case}")));
}

#[test]
fn encodings_and_stream_forms_give_the_same_documents() {
    let yaml = "# note\r\n---\r\na: é\r\n---\r\n---\r\n# only this\r\n\u{feff}---\r\nb: 2";
    let mut forms: Vec<Vec<u8>> = vec![
        "{\"a\":\t\"\\u00e9\"}{\n\t\"b\"\n:\t2\n}".into(),
        "{\"a\": \"é\"}\n{\"b\": 2}\n".into(),
        "%YAML 1.1\n---\n{a: é}\n...\n--- {\"b\": 2} # note\n".into(),
    ];
    let with_mark = format!("\u{feff}{yaml}");
    forms.extend([yaml.into(), with_mark.clone().into()]);
    forms.extend(utf16_in_both_byte_orders(&with_mark));
    for form in forms {
        assert_eq!(values(form), [json!({"a": "é"}), json!({"b": 2})]);
    }
}

fn utf16_in_both_byte_orders(text: &str) -> [Vec<u8>; 2] {
    [u16::to_le_bytes, u16::to_be_bytes].map(|to_bytes| text.encode_utf16().flat_map(to_bytes).collect())
}

/// Asserts that the file gives no document, and one error at `line` that contains `words`.
#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, line: usize, words: &str) {
    let Manifests { documents, errors, .. } = read_text(bytes);
    assert_eq!((documents.len(), errors.len()), (0, 1), "{documents:?} {errors:?}");
    assert!(errors[0].line == Some(line) && errors[0].message.contains(words), "{errors:?}");
}

#[test]
fn other_encodings_are_refused_with_the_line_and_the_fix() {
    assert_refused(b"a: 1\nb: \xff", 2, "save the file as UTF-8");
    assert_refused(b"\xff\xfea\0\n\0\0\xd8", 2, "neither UTF-8 nor UTF-16");
    for bytes in utf16_in_both_byte_orders("a: é\n") {
        assert_refused(bytes, 1, "UTF-16 without a byte order mark");
    }
}

#[test]
fn rare_scalars_are_refused_with_the_line_and_the_fix() {
    for (entry, fix) in [
        ("b: 0b-1", "in decimal"),
        ("b: 0_b+1", "in decimal"),
        ("0b-1: b", "in decimal"),
        ("b: !!int 0b-1", "remove the tag"),
        ("b: !!binary aGk=", "write the decoded text"),
        ("1.30: b", "in quotes"),
        ("1e6: b", "in quotes"),
        ("1000000.5: b", "in quotes"),
        ("0.00001: b", "in quotes"),
        ("0.123456789: b", "in quotes"),
        (".inf: b", "in quotes"),
        ("&k 1e6: b", "in quotes"),
    ] {
        assert_refused(format!("a: 1\n{entry}\n"), 2, fix);
    }
    assert_eq!(values("1.28: a\n'1.30': '0b-1'"), [json!({"1.28": "a", "1.30": "0b-1"})]);
}

#[test]
fn lists_are_expanded_and_fields_keep_their_line_numbers() {
    let input = read_text(
        "kind: List\nitems:\n- kind: GatewayList\n  apiVersion: g/v1\n  items:\n  - spec:\n      z:\n      - port: 1\n      \
         - name: a\n        port: 2\n    labels:\n      a.b/c: d\n---\n[{kind: A, apiVersion: v1}]\n---\n[{op: add}]",
    );
    let [gateway, item, patch] = &input.documents[..] else { panic!("{input:?}") };
    assert_eq!((&gateway.value()["kind"], &gateway.value()["apiVersion"]), (&json!("Gateway"), &json!("g/v1")));
    let fields = ["", "kind", "spec.z", "spec.z[1].port", "spec.z[1].absent", "spec.z[7]", "labels[a.b/c]"];
    assert_eq!(fields.map(|field| gateway.line_of(field)), [6, 6, 7, 10, 9, 7, 12]);
    assert_eq!((item.line, &item.value()["kind"], patch.value()), (14, &json!("A"), &json!([{"op": "add"}])));
}

#[test]
fn a_broken_document_does_not_hide_others_and_its_error_quotes_no_input() {
    let yaml =
        ["k: SECRET: x", "k: *SECRET", "k: !!int SECRET", "k: {{ SECRET }}", "k: &a [*a]", "k: .inf", "<<: SECRET"];
    let json = "{\"a\": 1}\n\n{\"k\": \"SECRET\"\n{\"b\": 2}".to_owned();
    for text in yaml.iter().map(|broken| format!("a: 1\n---\n{broken}\n---\nb: 2")).chain([json]) {
        let Manifests { documents, errors, .. } = read_text(&text);
        assert_eq!((documents.len(), errors.len(), errors[0].line), (2, 1, Some(3)), "{text}");
        assert!(!errors[0].message.contains("SECRET"), "{errors:?}");
    }
}

#[test]
fn a_line_break_that_only_kubectl_sees_is_refused_in_yaml_and_kept_in_json() {
    for line_break in ['\u{85}', '\u{2028}', '\u{2029}'] {
        let Manifests { documents, errors, .. } = read_text(format!("a: 1\n---\nb: 2\n# note{line_break}hidden: 3"));
        assert_eq!((documents.len(), errors[0].line), (1, Some(4)));
        assert!(errors[0].message.contains("is a line break to kubectl"), "{errors:?}");
        assert_eq!(values(format!("{{\"a\": \"b {line_break} c\"}}")), [json!({"a": format!("b {line_break} c")})]);
    }
}

#[test]
#[ignore = "needs the tools of ./dev test"]
fn text_within_brackets_that_kubectl_reads_otherwise_is_refused() {
    for text in ["v: {a:, b: 1}", "v: [é, fe80::]", "v: [{a :}]", "v: [a: 1, ?b]", "v: {?a: 1}"] {
        assert!(read_text(text).errors[0].message.starts_with("within brackets, kubectl takes"), "{text}");
    }
    assert_kubectl_agrees("v:\n- {a: , b: 1}\n- ['fe80::', a:b, c: d]\n- ?a\n- a:]\n- {? a: 1}");
}

#[test]
fn limits_name_their_flags() {
    let limits = Limits { bytes: 1000, documents: 2, nesting: 3 };
    assert!(read_within("a: [[1]]\n---\nb: 1", &limits).errors.is_empty());
    for (text, flag) in [
        ("#".repeat(1001), "--max-input-bytes"),
        ("{}{}{}".into(), "--max-documents"),
        ("a: [[[1]]]".into(), "--max-input-nesting"),
        ("a: &a [[1]]\nb: [*a]".into(), "--max-input-nesting"),
        ("[".repeat(900), "--max-input-nesting"),
    ] {
        let errors = read_within(text, &limits).errors;
        assert!(errors[0].message.contains(flag), "{errors:?}");
    }
    let bomb: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert!(read_text(format!("a0: &a0 x\n{bomb}")).errors[0].message.contains("aliases expand"));
}

#[test]
fn folders_are_read_in_order_and_each_file_once() {
    let dir = tempfile::tempdir().unwrap();
    let at = |name: &str| dir.path().join(name);
    for name in ["b.YML", "a/z.json", "c.txt", ".git/x.yaml", "target/x.yaml", "node_modules/x.yaml"] {
        fs::create_dir_all(at(name).parent().unwrap()).unwrap();
        fs::write(at(name), "{}").unwrap();
    }
    std::os::unix::fs::symlink(dir.path(), at("a/loop")).unwrap();
    let input = read(&[dir.path().into(), at("a/../b.YML"), at("absent.yaml")], &Limits::default());
    let files: Vec<_> = input.documents.iter().map(|document| PathBuf::from(&document.file)).collect();
    assert_eq!(files, [at("a/z.json"), at("b.YML")]);
    assert_eq!(input.errors.iter().map(|error| PathBuf::from(&error.file)).collect::<Vec<_>>(), [at("absent.yaml")]);
}
