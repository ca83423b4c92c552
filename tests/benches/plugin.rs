//! Plugin benchmarks: one call in a new instance, at the default limits, beside native code and Extism.

#[path = "plugin/extism.rs"]
mod extism;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pilotage_engine::wasm::{Limits, Loader};
use pilotage_planner::evaluator::{Choice, Plugin};
use pilotage_planner::fleet::{Field, FleetView};
use pilotage_tests::bench::{
    FLEET_SIZES, Target, fleet, gateway, measure, print_heading, print_ratio, print_row, wanted_region,
};
use pilotage_tests::guests::{FILTER_PLUGIN, built};
use serde_json::Value;

fn main() -> Result<()> {
    let loader = Loader::new(Limits::default(), None)?;
    let (by_column, by_json) = (loader.load(&built(FILTER_PLUGIN), None)?, loader.load(&built("filter-json"), None)?);
    let mut times: [Vec<Duration>; 4] = Default::default();
    let mut under_extism = Vec::new();
    for size in FLEET_SIZES {
        let view = FleetView::new(fleet(size), []);
        let candidates: Vec<_> = (0..size as u32).collect();
        // The fields are in the order in which the planner writes them.
        let plain_input = format!(r#"{{"params":{{}},"explain":false,"gateway":{}}}"#, gateway(1));
        let mut input: Value = serde_json::from_str(&plain_input)?;
        // The input is serialized once, outside the timing, which favours the JSON plugin.
        input["clusters"] = candidates.iter().map(|index| view.variable(*index)).collect();
        let json_input = input.to_string();

        let call = |plugin: &Arc<dyn Plugin>, input| {
            plugin.place(input, &view, &candidates).result.expect("the plugin succeeds").choices
        };
        let forms: [&dyn Fn() -> Vec<Choice>; 4] = [
            &|| call(&by_column, &plain_input),
            &|| call(&by_json, &json_input),
            &|| over_maps(black_box(&view), &candidates),
            &|| over_columns(black_box(&view), &candidates),
        ];
        let expected = forms[2]();
        ensure!(!expected.is_empty() && forms.iter().all(|form| form() == expected), "the forms disagree at {size}");
        // The forms are measured in turns, so that a busy spell on the machine does not affect only one of them.
        let (turns, extism_turns): (Vec<_>, Vec<_>) =
            (0..3).map(|_| (forms.map(measure), extism::time(&json_input))).unzip();
        for (form, times) in times.iter_mut().enumerate() {
            times.extend(turns.iter().map(|turn| turn[form]).min());
        }
        let extism_turns = extism_turns.into_iter().collect::<Result<Vec<_>>>()?;
        ensure!(extism_turns.iter().all(|turn| turn.choices == expected), "Extism disagrees at {size}");
        under_extism.extend(extism_turns.into_iter().min_by_key(|turn| turn.call));
    }

    let [plugin, json, maps, columns] = &times;
    print_heading("Placement call");
    print_row("SDK plugin", plugin);
    print_row("plugin fed the fleet as JSON", json);
    print_row("native, a map per cluster", maps);
    print_row("native, over columns", columns);
    let extism_row = |name: &str, time: fn(&extism::Timed) -> Duration| {
        print_row(name, &under_extism.iter().map(time).collect::<Vec<_>>());
    };
    extism_row(&format!("Extism {}, fed the fleet as JSON", under_extism[0].version), |timed| timed.call);
    extism_row("  of which a call with no clusters takes", |timed| timed.empty_call);
    extism_row("  not counted: its Python driver", |timed| timed.python);
    let at = FLEET_SIZES.iter().position(|size| *size == 1_000).context("1,000 is not one of the sizes")?;
    print_ratio("Extism / SDK plugin, 1,000 clusters", under_extism[at].call, plugin[at], Target::AtLeast(100.0));
    print_ratio("JSON / SDK plugin, 1,000 clusters", json[at], plugin[at], Target::AtLeast(50.0));
    print_ratio("SDK plugin / native maps, 1,000 clusters", plugin[at], maps[at], Target::AtMost(1.5));
    Ok(())
}

fn keep(candidates: &[u32], wanted: impl Fn(usize) -> bool) -> Vec<Choice> {
    let kept = candidates.iter().filter(|cluster| wanted(**cluster as usize));
    kept.map(|cluster| Choice { cluster: *cluster, score: 0.0, weight: None }).collect()
}

fn over_maps(view: &FleetView, candidates: &[u32]) -> Vec<Choice> {
    let clusters = view.fleet().clusters();
    keep(candidates, |cluster| {
        let label = |key| clusters[cluster].labels.get(key).map(String::as_str);
        wanted_region(label("region")) && label("tier") != Some("tier-0") && label("env") == Some("env-1")
    })
}

/// The fastest native form, which tests each distinct label value only once.
fn over_columns(view: &FleetView, candidates: &[u32]) -> Vec<Choice> {
    let judge = |key, wanted: fn(Option<&str>) -> bool| {
        let column = view.column(Field::Label(key));
        let verdicts: Vec<_> = (0..=column.values.len() as u32).map(|code| wanted(column.decode(code))).collect();
        move |cluster: usize| verdicts[column.codes[cluster] as usize]
    };
    let region = judge("region", wanted_region);
    let tier = judge("tier", |tier| tier != Some("tier-0"));
    let env = judge("env", |env| env == Some("env-1"));
    keep(candidates, |cluster| region(cluster) & tier(cluster) & env(cluster))
}
