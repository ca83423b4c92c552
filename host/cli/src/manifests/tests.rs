use std::fs;
use std::io::Write;

use serde_json::json;

use super::*;

fn read_within(bytes: impl AsRef<[u8]>, limits: &Limits) -> Input {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read(&[file.path().into()], limits)
}

fn read_text(bytes: impl AsRef<[u8]>) -> Input {
    read_within(bytes, &Limits::default())
}

fn values(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    let input = read_text(bytes);
    assert!(input.errors.is_empty(), "{:?}", input.errors);
    input.documents.into_iter().map(|document| document.value).collect()
}

/// The objects in those of these files that `kubectl` does not refuse; `None` if it is not installed.
pub(super) fn read_by_kubectl(files: impl IntoIterator<Item = String>) -> Option<Vec<Value>> {
    let Some(kubectl) = pilotage_sandbox::Sandbox::kubectl() else {
        writeln!(std::io::stderr(), "SKIPPED: the comparison with kubectl, which is not installed").unwrap();
        return None;
    };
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
    Some(objects)
}

fn assert_kubectl_agrees(yaml: &str) {
    let yaml = format!("apiVersion: a/v1\nkind: T\nmetadata: {{name: t}}\n{yaml}");
    let Some(theirs) = read_by_kubectl([yaml.clone()]) else { return };
    let (ours, theirs) = (values(yaml).remove(0)["v"].take(), theirs[0]["v"].as_array().unwrap());
    assert_eq!(ours.as_array().unwrap().len(), theirs.len());
    ours.as_array().unwrap().iter().zip(theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
}

#[test]
fn scalars_keys_and_merges_mean_what_they_do_to_kubectl() {
    assert_eq!(
        values("[no, 010, 1e3, 1_000, 2001-01-01, 1:30]"),
        [json!([false, 8, 1000, 1000, "2001-01-01", "1:30"])]
    );
    let cases = "y;oN;Off;~;;0o10;08;09.5;-0x1f;0b-1;1E+3;_1;1_0.5;.5_0;._5;1.;+1;-0.0;1e999;1e21;1e18;+inf;0x1p2;\
        9223372036854775807;18446744073709551616;0xFFFFFFFFFFFFFFFFF;123456789012345678.0;!!binary aGk=;!!binary /w==;\
        !!str 1;!!str;!!int '1';!!float 1;!foo 1;! 1;!!set {a, b};<<;{1: a, 1.5: b, no: c, 1e6: d, 0.00001: e, .inf: f};\
        {a: 1, a: 2};&m {a: 1, <<: {a: 2, b: 3}};{<<: [{a: 1}, *m], b: 4};{'<<': *m};{&k 1: *k};|\n  end";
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
    for text in [yaml.to_owned(), format!("\u{feff}{yaml}")] {
        forms.extend([u16::to_le_bytes, u16::to_be_bytes].map(|bytes| text.encode_utf16().flat_map(bytes).collect()));
        forms.push(text.into());
    }
    for form in forms {
        assert_eq!(values(form), [json!({"a": "é"}), json!({"b": 2})]);
    }
    assert_eq!(read_text(b"a: 1\nb: \xff").errors[0].line, Some(2));
}

#[test]
fn lists_give_their_items_and_fields_their_lines() {
    let input = read_text(
        "kind: List\nitems:\n- kind: GatewayList\n  apiVersion: g/v1\n  items:\n  - spec:\n      z:\n      - port: 1\n      \
         - name: a\n        port: 2\n    labels:\n      a.b/c: d\n---\n[{kind: A, apiVersion: v1}]\n---\n[{op: add}]",
    );
    let [gateway, item, patch] = &input.documents[..] else { panic!("{input:?}") };
    assert_eq!((&gateway.value["kind"], &gateway.value["apiVersion"]), (&json!("Gateway"), &json!("g/v1")));
    let fields = ["", "kind", "spec.z", "spec.z[1].port", "spec.z[1].absent", "spec.z[7]", "labels[a.b/c]"];
    assert_eq!(fields.map(|field| gateway.line_of(field)), [6, 6, 7, 10, 9, 7, 12]);
    assert_eq!((item.line, &item.value["kind"], &patch.value), (14, &json!("A"), &json!([{"op": "add"}])));
}

#[test]
fn a_broken_document_hides_no_other_and_is_not_quoted() {
    let yaml =
        ["k: SECRET: x", "k: *SECRET", "k: !!int SECRET", "k: {{ SECRET }}", "k: &a [*a]", "k: .inf", "<<: SECRET"];
    let json = "{\"a\": 1}\n\n{\"k\": \"SECRET\"\n{\"b\": 2}".to_owned();
    for text in yaml.iter().map(|broken| format!("a: 1\n---\n{broken}\n---\nb: 2")).chain([json]) {
        let Input { documents, errors, .. } = read_text(&text);
        assert_eq!((documents.len(), errors.len(), errors[0].line), (2, 1, Some(3)), "{text}");
        assert!(!errors[0].message.contains("SECRET"), "{errors:?}");
    }
}

#[test]
fn a_line_break_that_only_kubectl_sees_is_refused_in_yaml_and_kept_in_json() {
    for unseen in ['\u{85}', '\u{2028}', '\u{2029}'] {
        let Input { documents, errors, .. } = read_text(format!("a: 1\n---\nb: 2\n# note{unseen}hidden: 3"));
        assert_eq!((documents.len(), errors[0].line), (1, Some(4)));
        assert!(errors[0].message.contains("is a line break to kubectl"), "{errors:?}");
        assert_eq!(values(format!("{{\"a\": \"b {unseen} c\"}}")), [json!({"a": format!("b {unseen} c")})]);
    }
}

#[test]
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
