//! Records what each step of the transform hook does, for `pilotage explain`.

use json_patch::Patch;
use pilotage_crds::ObjectId;
use serde_json::Value;

/// What one step of the transform hook did to one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The policy, or `None` for the built-in step.
    pub policy: Option<ObjectId>,
    /// The object before the step.
    pub before: Value,
    /// The object after the step.
    pub after: Value,
}

/// The steps for one cluster. Only their changes are kept, because many transforms can each change a little of a large
/// object.
#[derive(Default)]
pub struct Steps {
    changes: Vec<Change>,
    /// The result of the last step.
    last: Value,
}

struct Change {
    policy: Option<ObjectId>,
    /// The object before the step, unless that is the result of the step before.
    start: Option<Value>,
    patch: Patch,
}

impl Steps {
    pub(super) fn push(&mut self, Step { policy, before, after }: Step) {
        let patch = json_patch::diff(&before, &after);
        self.changes.push(Change { policy, start: (before != self.last).then_some(before), patch });
        self.last = after;
    }

    /// Replays the steps, in order.
    pub fn replay(&self) -> impl Iterator<Item = Step> {
        self.changes.iter().scan(Value::Null, |object, Change { policy, start, patch }| {
            if let Some(start) = start {
                object.clone_from(start);
            }
            let before = object.clone();
            json_patch::patch(object, patch).expect("the patch was made from this very object");
            Some(Step { policy: policy.clone(), before, after: object.clone() })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A value whose keys are those that a JSON pointer has to escape, or could take for an index.
    fn value(random: &mut fastrand::Rng, depth: u32) -> Value {
        let length = random.usize(..4);
        match random.u32(..if depth == 0 { 2 } else { 4 }) {
            0 => Value::Null,
            1 => random.u8(..3).into(),
            2 => (0..length).map(|_| value(random, depth - 1)).collect(),
            _ => {
                let keys = ["", "-", "0", "01", "a/b", "~", "~0", "~1", "é"];
                (0..length).map(|_| (keys[random.usize(..keys.len())], value(random, depth - 1))).collect()
            }
        }
    }

    #[test]
    fn a_replay_gives_the_steps_that_were_recorded() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut steps, mut recorded, mut last) = (Steps::default(), Vec::new(), Value::Null);
        for _ in 0..5000 {
            let before = if random.bool() { last } else { value(&mut random, 3) };
            last = value(&mut random, 3);
            recorded.push(Step { policy: None, before, after: last.clone() });
            steps.push(recorded[recorded.len() - 1].clone());
        }
        assert_eq!(Vec::from_iter(steps.replay()), recorded);
    }
}
