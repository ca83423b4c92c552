//! The examples in the manual give the results that it shows.

use serde_json::Value;

use crate::eval;

const MANUAL: &str = include_str!("../../../../docs/cel.md");

#[test]
fn the_examples_are_true() {
    let blocks = |language: &str| -> Vec<&str> {
        MANUAL.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
    };
    let variables: serde_json::Map<String, Value> = serde_json::from_str(blocks("json\n")[0]).unwrap();
    let variables: Vec<(&str, &Value)> = variables.iter().map(|(name, value)| (name.as_str(), value)).collect();
    let examples: Vec<&str> = blocks("cel\n").into_iter().flat_map(str::lines).collect();
    assert!(examples.len() > 50);
    for example in examples {
        let (source, shown) = example.rsplit_once(" // ").unwrap();
        let expected = match shown.strip_prefix("error: ") {
            Some(message) => Err(message.to_owned()),
            None => Ok(serde_json::from_str::<Value>(shown).unwrap()),
        };
        let found = eval(source, &variables).map_err(|error| error.to_string().lines().next().unwrap().to_owned());
        assert_eq!(found, expected, "{source}");
    }
}
