//! Compares a case's `expect` section with the plan.
//!
//! Each check returns an expected and an actual JSON value, and passes if the two are equal. That way every failure can
//! be shown as a diff.

use pilotage_crds::{Key, PackedObject};
use pilotage_planner::{Effect, Target};
use serde_json::{Map, Value, json};

use super::field::{Field, TestResult};
use crate::diff::line_diff;
use crate::finding::Finding;
use crate::manifests::to_yaml;
use crate::preview::Preview;
use crate::report::score;
use crate::simulation::Simulation;

/// The expected value and the actual value.
type ExpectedAndActual = (Value, Value);
type Check = fn(&Actual<'_>, &Field<'_>) -> TestResult<ExpectedAndActual>;

pub(super) const CERTIFICATE_CHECKS: [&str; 4] = ["dnsNames", "secret", "issuerRef", "keyType"];
/// A score matches if it is this close to the expected one, in proportion, so that a test need not spell 17 digits.
const SCORE_TOLERANCE: f64 = 1e-6;

pub(super) const CHECKS: [(&str, Check); 11] = [
    ("clusters", |actual, field| same_names(field, actual.preview.plan.targets.chosen.iter())),
    ("draining", |actual, field| same_names(field, actual.preview.progress().draining().iter().copied())),
    ("weights", |actual, field| each(field, |cluster, field| actual.weight(cluster, field))),
    ("scores", |actual, field| each(field, |cluster, field| actual.score(cluster, field))),
    ("rejected", |actual, field| each(field, |cluster, field| actual.rejection(cluster, field))),
    ("objects", |actual, field| each(field, |cluster, field| actual.objects(cluster, field))),
    ("certificates", |actual, field| each(field, |listener, field| actual.certificate(listener, field))),
    ("targets", |actual, field| each(field, |host, field| actual.targets(host, field))),
    ("stages", |actual, field| actual.stages(field)),
    ("failure", |actual, field| actual.failure(field)),
    ("warnings", |actual, field| actual.warnings(field)),
];

/// The plan and the findings that a case produced.
pub(super) struct Actual<'a> {
    pub(super) simulation: &'a Simulation,
    pub(super) preview: &'a Preview,
    pub(super) findings: &'a [Finding],
}

impl Actual<'_> {
    /// Returns a diff of the expectations that are not met, or `None` if all are met.
    pub(super) fn mismatch(&self, expect: &Field<'_>) -> TestResult<Option<String>> {
        if expect.fields(&CHECKS.map(|(name, _)| name))?.is_empty() {
            return Err(expect.error("checks nothing; give clusters, objects, certificates, targets or failure"));
        }
        let mut pairs = Vec::new();
        for (name, check) in CHECKS {
            match expect.get(name) {
                Some(field) => pairs.push((name, check(self, &field)?)),
                None if name == "failure" => pairs.push((name, (json!([]), self.errors().into()))),
                None => {}
            }
        }
        let mut diff = String::new();
        for (name, (expected, actual)) in pairs {
            if expected != actual {
                // The word "none" is clearer in a diff than an empty list.
                let show = |value: Value| if name == "failure" && value == json!([]) { json!("none") } else { value };
                let [expected, actual] = [expected, actual].map(|value| to_yaml(&json!({name: show(value)})));
                diff += &line_diff(&expected, &actual, 20);
            }
        }
        Ok((!diff.is_empty()).then_some(diff))
    }

    fn chosen(&self, cluster: &str) -> Option<&Target> {
        self.preview.plan.targets.chosen.iter().find(|target| target.cluster.name == cluster)
    }

    fn weight(&self, cluster: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let expected: u8 = field.parse("a whole number from 0 to 255")?;
        Ok((json!(expected), self.chosen(cluster).map_or(json!("not chosen"), |target| json!(target.weight))))
    }

    fn score(&self, cluster: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let expected: f64 = field.parse("a number")?;
        let actual = match self.chosen(cluster) {
            Some(target) if (target.score - expected).abs() <= SCORE_TOLERANCE * expected.abs() => field.value.clone(),
            Some(target) => score(target),
            None => json!("not chosen"),
        };
        Ok((field.value.clone(), actual))
    }

    fn stages(&self, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let expected: Vec<Value> =
            field.items()?.iter().map(|stage| Ok(sorted(stage.texts()?))).collect::<TestResult<_>>()?;
        Ok((expected.into(), self.preview.stages.iter().map(|stage| json!(stage.clusters)).collect()))
    }

    fn rejection(&self, cluster: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let words = field.text()?;
        let actual = match self.preview.plan.placement.rejected.iter().find(|rejection| rejection.name == cluster) {
            Some(rejection) => json!(words_or_all(words, &format!("{}: {}", rejection.reason, rejection.message))),
            None => json!({"rejected": false, "chosen": self.chosen(cluster).is_some()}),
        };
        Ok((json!(words), actual))
    }

    fn objects(&self, cluster: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let progress = self.preview.progress();
        let rendered = progress
            .targets()
            .find(|target| target.cluster.name == cluster)
            .and_then(|target| target.rendered.as_ref());
        let parts = field.items()?;
        if parts.is_empty() {
            return Err(field.error("checks nothing; give a part of an object"));
        }
        let mut actual = Vec::new();
        for part in parts {
            if part.entries()?.is_empty() {
                return Err(part.error("checks nothing; give a field"));
            }
            let kind = part.get("kind").map_or(Ok("Gateway"), |kind| kind.text())?;
            let of_kind = rendered
                .iter()
                .flat_map(|rendered| &rendered.objects)
                .map(PackedObject::unpack)
                .filter(|object| object["kind"] == kind);
            let name = &part.value["metadata"]["name"];
            let closest = of_kind
                .map(|object| restrict_to(&object, part.value))
                .min_by_key(|seen| (seen != part.value, seen["metadata"]["name"] != *name));
            actual.push(closest.unwrap_or_else(|| json!(format!("it gets no {kind}"))));
        }
        Ok((field.value.clone(), actual.into()))
    }

    fn certificate(&self, listener: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let mut expected = Value::Null;
        if !field.value.is_null() {
            for (key, field) in field.fields(&CERTIFICATE_CHECKS)? {
                expected[key] = match key {
                    "dnsNames" => sorted(field.texts()?),
                    "issuerRef" if field.fields(&["group", "kind", "name"])?.is_empty() => {
                        return Err(field.error("checks nothing; give kind or name"));
                    }
                    "issuerRef" => field.value.clone(),
                    _ => json!(field.text()?),
                };
            }
            if expected.is_null() {
                return Err(field
                    .error("checks nothing; give dnsNames, secret, issuerRef or keyType, or null for no certificate"));
            }
        }
        let actual = match self
            .preview
            .plan
            .listeners()
            .iter()
            .find(|planned| planned.name == listener)
            .map(|planned| &planned.certificate)
        {
            None => json!("no such listener"),
            Some(None) => Value::Null,
            Some(Some((secret, names))) => {
                let plan = &self.preview.plan;
                let certificate = json!({
                    "secret": secret,
                    "dnsNames": sorted(names.iter().map(String::as_str)),
                    "issuerRef": plan.certificates.issuances.get(secret).map(|issuance| &issuance.issuer),
                    "keyType": self.simulation.key_type(Key::new(&plan.gateway.key().namespace, secret)),
                });
                restrict_to(&certificate, &expected)
            }
        };
        Ok((expected, actual))
    }

    fn targets(&self, host: &str, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        for (_, weight) in field.entries()? {
            weight.parse::<u32>("a weight")?;
        }
        let record = self.preview.routing.records.values().find(|record| record.host == host);
        let mut actual = json!(record.map(|record| record.weights()).unwrap_or_default());
        if self.preview.plan.zone_of(host).is_none() {
            actual = json!("no listener has this host in a ManagedZone");
        }
        Ok((field.value.clone(), actual))
    }

    /// Returns each error as `{object, message}`. An error that holds the gateway, or that made a policy fall back to
    /// the built-in rule, also has a `reason`.
    fn errors(&self) -> Vec<Value> {
        let plan = &self.preview.plan;
        let fallbacks = plan
            .diagnostics
            .effects
            .values()
            .filter_map(|(_, effect)| if let Effect::FellBack(hold) = effect { Some(hold) } else { None });
        let holds: Vec<_> = plan.diagnostics.holds.iter().chain(fallbacks).collect();
        let error = |finding: &Finding| {
            let field = finding.field.as_ref().map(|field| format!("{field}: ")).unwrap_or_default();
            let mut error = json!({"object": finding.object, "message": field + &finding.message});
            let is_cause =
                |message: &String, object: String| *message == finding.message && Some(object) == finding.object;
            if let Some(hold) =
                holds.iter().find(|hold| is_cause(&hold.problem.message, hold.problem.object.to_string()))
            {
                error["reason"] = json!(hold.reason);
            }
            error
        };
        self.findings.iter().filter(|finding| finding.is_error()).map(error).collect()
    }

    /// Checks the expected failure. One mistake can cause several errors on the same object, so all errors of the
    /// matching object are accepted. An error on any other object fails the case.
    fn failure(&self, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let wanted = field.fields(&["reason", "object", "message"])?;
        let wanted: Vec<_> = wanted.iter().map(|(key, field)| Ok((*key, field.text()?))).collect::<TestResult<_>>()?;
        if wanted.is_empty() {
            return Err(field.error("would accept any mistake; give its reason, object or message"));
        }
        let is_meant = |error: &&Value| {
            wanted.iter().all(|(key, words)| {
                let text = error[key].as_str().unwrap_or_default();
                match (*key, text.split('/').collect::<Vec<_>>().as_slice()) {
                    ("message", _) => text.contains(words),
                    ("object", [kind, _, name]) if format!("{kind}/{name}") == *words => true,
                    _ => text == *words,
                }
            })
        };
        let mut errors = self.errors();
        if let Some(object) = errors.iter().find(is_meant).map(|error| error["object"].clone()) {
            errors.retain(|error| error["object"] != object);
            errors.insert(0, field.value.clone());
        }
        Ok((json!([field.value]), errors.into()))
    }

    fn warnings(&self, field: &Field<'_>) -> TestResult<ExpectedAndActual> {
        let (wanted, warnings) = (field.texts()?, self.findings.iter().filter(|finding| !finding.is_error()));
        let warnings: Vec<String> =
            warnings.map(|warning| Finding { file: None, ..warning.clone() }.to_string()).collect();
        let is_met =
            !wanted.is_empty() && wanted.iter().all(|words| warnings.iter().any(|warning| warning.contains(words)));
        Ok((json!(wanted), if is_met { json!(wanted) } else { json!(warnings) }))
    }
}

/// Returns `words` if `text` contains them, so that the check passes. Otherwise returns all of `text` for the diff.
fn words_or_all<'a>(words: &'a str, text: &'a str) -> &'a str {
    if text.contains(words) { words } else { text }
}

fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Value {
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    json!(names)
}

fn same_names<'a>(field: &Field<'_>, targets: impl Iterator<Item = &'a Target>) -> TestResult<ExpectedAndActual> {
    Ok((sorted(field.texts()?), sorted(targets.map(|target| target.cluster.name.as_str()))))
}

/// Runs `check` on each entry of a map, and collects the results under the same keys.
fn each(
    field: &Field<'_>,
    check: impl Fn(&str, &Field<'_>) -> TestResult<ExpectedAndActual>,
) -> TestResult<ExpectedAndActual> {
    let (mut expected, mut actual) = (Map::new(), Map::new());
    for (key, field) in field.entries()? {
        let pair = check(key, &field)?;
        expected.insert(key.to_owned(), pair.0);
        actual.insert(key.to_owned(), pair.1);
    }
    if expected.is_empty() {
        Err(field.error("checks nothing; give an entry"))
    } else {
        Ok((expected.into(), actual.into()))
    }
}

/// Returns `value` with only the fields that `part` names. The result equals `part` exactly if `value` matches it.
fn restrict_to(value: &Value, part: &Value) -> Value {
    match (value, part) {
        (Value::Null, Value::Object(fields)) if fields.is_empty() => Value::Null,
        (Value::Object(_) | Value::Null, Value::Object(fields)) => {
            fields.iter().map(|(key, part)| (key.clone(), restrict_to(&value[key], part))).collect()
        }
        (Value::Array(items), Value::Array(parts)) => items
            .iter()
            .enumerate()
            .map(|(index, item)| restrict_to(item, parts.get(index).unwrap_or(&Value::Null)))
            .collect(),
        _ => value.clone(),
    }
}
