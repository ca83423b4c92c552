//! Compares label selectors with a model of what they mean, and with a real API server.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use pilotage_client::{Client, Query};
use pilotage_crds::{Kind, LabelSelector};
use pilotage_model::Selector;
use pilotage_sandbox::{HUB, Options, Sandbox};
use serde_json::{Value, json};

use crate::rounds::{fuzz, mutate, pick};

const KEYS: [&str; 4] = ["a", "in", "notin", "x.io/B_1"];
const VALUES: [&str; 7] = ["", "eu", "in", "0", "7", "010", "9223372036854775808"];
const TOKENS: [&str; 24] = [
    ",",
    ",",
    "(",
    ")",
    "=",
    "!",
    "<",
    ">",
    " ",
    "\n",
    "\u{b}",
    "\u{a0}",
    " in ",
    "-",
    "+",
    "_",
    ".",
    "/",
    "A",
    "1",
    "é",
    "*",
    "\"",
    "a23456789b123456789c123456789d123456789e123456789f123456789g12",
];

type Labels = BTreeMap<String, String>;

#[derive(Debug)]
struct Requirement {
    key: &'static str,
    operator: &'static str,
    values: Vec<&'static str>,
}

impl Requirement {
    fn random(random: &mut Rng) -> Self {
        let operator = pick(random, &["=", "==", "!=", "in", "notin", "", "!", "<", ">"]);
        let values = match operator {
            "" | "!" => Vec::new(),
            "<" | ">" => vec![pick(random, &["0", "7", "08"])],
            "in" | "notin" => (0..random.usize(1..4)).map(|_| pick(random, &VALUES)).collect(),
            _ => vec![pick(random, &VALUES)],
        };
        Self { key: pick(random, &KEYS), operator, values }
    }

    /// The requirement as text, with `~` wherever white space is allowed.
    fn text(&self) -> String {
        let (key, values) = (self.key, self.values.join("~,~"));
        match self.operator {
            "!" => format!("~!~{key}~"),
            operator @ ("in" | "notin") => format!("~{key} ~{operator}~(~{values}~)~"),
            operator => format!("~{key}~{operator}~{values}~"),
        }
    }

    fn structured(&self) -> Option<Value> {
        let operator = match self.operator {
            "=" | "==" | "in" => "In",
            "!=" | "notin" => "NotIn",
            "" => "Exists",
            "!" => "DoesNotExist",
            _ => return None,
        };
        Some(json!({"key": self.key, "operator": operator, "values": self.values}))
    }

    fn is_met_by(&self, labels: &Labels) -> bool {
        let Some(value) = labels.get(self.key) else { return matches!(self.operator, "!" | "!=" | "notin") };
        let order = || Some(value.parse::<i64>().ok()?.cmp(&self.values[0].parse().ok()?));
        match self.operator {
            "<" => order().is_some_and(|order| order.is_lt()),
            ">" => order().is_some_and(|order| order.is_gt()),
            "!=" | "notin" => !self.values.contains(&value.as_str()),
            operator => operator.is_empty() || self.values.contains(&value.as_str()),
        }
    }
}

fn random_selector(random: &mut Rng) -> (String, Vec<Requirement>) {
    let requirements: Vec<_> = (0..random.usize(..4)).map(|_| Requirement::random(random)).collect();
    let text = requirements.iter().map(Requirement::text).collect::<Vec<_>>().join(",");
    let spaced = text.split('~').flat_map(|part| [part, pick(random, &["", "", "", " ", "\t", "\r\n"])]).collect();
    (spaced, requirements)
}

fn damaged_selector(random: &mut Rng) -> String {
    let (text, _) = random_selector(random);
    mutate(random, &text, &TOKENS)
}

fn label_sets() -> Vec<Labels> {
    let mut random = Rng::with_seed(1);
    let mut label = |key: &str| Some((key.to_owned(), (*VALUES.get(random.usize(..9))?).to_owned()));
    (0..24).map(|_| KEYS.into_iter().filter_map(&mut label).collect()).collect()
}

#[test]
fn text_and_structure_mean_what_was_written() {
    let sets = label_sets();
    let tally = fuzz(2_000, random_selector, |(text, requirements), tally| {
        let selector: Selector = text.parse().unwrap();
        for labels in &sets {
            let expected = requirements.iter().all(|requirement| requirement.is_met_by(labels));
            assert_eq!(selector.matches(labels), expected, "{labels:?}");
            tally.note(if expected { "match" } else { "no match" });
        }
        if let Some(expressions) = requirements.iter().map(Requirement::structured).collect::<Option<Value>>() {
            let structured: LabelSelector = serde_json::from_value(json!({"matchExpressions": expressions})).unwrap();
            assert_eq!(Selector::try_from(&structured), Ok(selector));
        }
    });
    tally.expect(&["match", "no match"]);
}

#[test]
fn damaged_text_is_refused_in_a_line_or_narrows_like_any_selector() {
    let sets = label_sets();
    let tally = fuzz(5_000, damaged_selector, |text, tally| match text.parse::<Selector>() {
        Err(message) => {
            assert!(message.len() < 400 && !message.contains(char::is_control), "{message}");
            tally.note("refused");
        }
        Ok(_) if text.trim().is_empty() => tally.note("blank"),
        Ok(selector) => {
            let narrowed: Selector = format!("{text},a").parse().unwrap();
            assert!(sets.iter().all(|set| narrowed.matches(set) == (selector.matches(set) && set.contains_key("a"))));
            tally.note("read");
        }
    });
    tally.expect(&["refused", "read"]);
}

#[test]
#[ignore = "needs ./dev test --all"]
fn an_api_server_refuses_and_selects_the_same() {
    let (runtime, folder, sets) = (tokio::runtime::Runtime::new().unwrap(), tempfile::tempdir().unwrap(), label_sets());
    let options = Options {
        dir: folder.path().into(),
        clusters: 0,
        crds: None,
        hub_serves: false,
        owner: Some(std::process::id()),
    };
    let sandbox = runtime.block_on(Sandbox::up(options)).unwrap();
    let client = runtime.block_on(Client::connect(Some(&sandbox.kubeconfig(HUB)), None)).unwrap();
    for (index, labels) in sets.iter().enumerate() {
        let metadata = json!({"namespace": "default", "name": index.to_string(), "labels": labels});
        runtime
            .block_on(client.create(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})))
            .unwrap();
    }
    let generate = |random: &mut Rng| if random.bool() { random_selector(random).0 } else { damaged_selector(random) };
    let tally = fuzz(1_000, generate, |text, tally| {
        let query = Query::all(Kind::ConfigMap).within(Some("default")).labelled(text);
        match (text.parse::<Selector>(), runtime.block_on(client.list(&query))) {
            (Ok(selector), Ok(listed)) => {
                let theirs = listed.iter().filter_map(|object| object["metadata"]["name"].as_str()?.parse().ok());
                let ours = (0..sets.len()).filter(|index| selector.matches(&sets[*index]));
                assert_eq!(ours.collect::<BTreeSet<_>>(), theirs.collect());
                tally.note("both select the same");
            }
            (Err(_), Err(error)) if !error.is_unreachable() => tally.note("both refuse"),
            (Ok(_), Err(_)) if text.replace(char::is_whitespace, "").contains(",,)") => {
                tally.note("only we take two empty values at the end of a list");
            }
            (ours, theirs) => panic!("we say {ours:?}, and the API server {:?}", theirs.map(|listed| listed.len())),
        }
    });
    Sandbox::down(folder.path()).unwrap();
    tally.expect(&["both refuse", "both select the same"]);
}
