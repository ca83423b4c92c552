//! Generates each gateway's edits, and the moments at which the leader is killed. They depend only on the seed.

use fastrand::Rng;
use pilotage_crds::RolloutStep;

use super::revision::{Choice, Revision, Setting};

/// A rollout mostly waits, so a longer run has more gateways side by side rather than more edits in a row.
const STEPS_PER_GATEWAY: usize = 10;
/// Each kill stops all rollouts for a moment, so only every third gateway causes one.
const GATEWAYS_PER_KILL: usize = 3;

/// One edit of a gateway, and what happens during its rollout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edit {
    pub(super) setting: Setting,
    /// The revision that the edit asks for.
    pub(super) revision: Revision,
    pub(super) kill: Option<Kill>,
    /// When the gateway's next edit comes. `None` lets this rollout end first.
    pub(super) interrupted_at: Option<Moment>,
}

/// The moment at which a rollout enters a step, in this stage or a later one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub(super) step: RolloutStep,
    pub(super) stage: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Kill {
    pub(super) at: Moment,
    pub(super) successor: Successor,
}

/// Who leads after a kill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Successor {
    /// The same replica is started again at once, and has an empty cache.
    Restarted,
    /// The other replica takes over when the Lease has run out.
    Standby,
}

/// Generates the edits of each gateway. Every gateway gets a wrong edit, and its last edit mends that.
pub(super) fn script(seed: u64, steps: usize) -> Vec<Vec<Edit>> {
    let mut rng = Rng::with_seed(seed);
    // The mistakes take turns, so that a seed has as many kinds as it can.
    let mut mistakes = Setting::ALL;
    rng.shuffle(&mut mistakes);
    let gateways = mistakes.into_iter().cycle().take(steps.div_ceil(STEPS_PER_GATEWAY)).enumerate();
    let of_gateway = |(index, mistake)| {
        let mut edits = edits(&mut rng, mistake);
        add_moments(&mut rng, &mut edits, index % GATEWAYS_PER_KILL == 0);
        edits
    };
    gateways.map(of_gateway).collect()
}

fn edits(rng: &mut Rng, mistake: Setting) -> Vec<Edit> {
    let good_settings = Setting::ALL.into_iter().filter(|setting| setting.has_second_choice() && *setting != mistake);
    let good = (rng.choice(Vec::from_iter(good_settings)).expect("there are some"), Choice::Second);
    let (wrong, back) = ((mistake, Choice::Wrong), (mistake, Choice::First));
    let forward = (mistake, if mistake.has_second_choice() { Choice::Second } else { Choice::First });
    let changes = match rng.usize(..6) {
        0..2 => vec![wrong, forward],
        2..5 => vec![good, wrong, back],
        // The good edit leaves the mistake in place, so its revision is wrong too.
        _ => vec![wrong, good, back],
    };
    let mut revision = Revision::default();
    let edit = |(setting, choice)| {
        revision = revision.with(setting, choice);
        Edit { setting, revision, kill: None, interrupted_at: None }
    };
    changes.into_iter().map(edit).collect()
}

/// Adds a kill to one edit if `has_kill`, and interrupts some of the other rollouts.
fn add_moments(rng: &mut Rng, edits: &mut [Edit], has_kill: bool) {
    // An edit that puts back the revision which the clusters have starts no rollout, so nothing can be timed by it.
    let starts_rollout = |index: &usize| {
        let earlier = edits[..*index].iter().map(|edit| edit.revision);
        !earlier.chain([Revision::default()]).any(|revision| revision == edits[*index].revision)
    };
    let rollouts = Vec::from_iter((0..edits.len()).filter(starts_rollout));
    let killed = rng.choice(rollouts.iter().copied()).filter(|_| has_kill);
    for index in rollouts {
        let before = index.checked_sub(1).map_or(Revision::default(), |index| edits[index].revision);
        let at = moment(rng, before, edits[index].revision);
        if killed == Some(index) {
            let successor = if rng.bool() { Successor::Restarted } else { Successor::Standby };
            edits[index].kill = Some(Kill { at, successor });
        } else if index + 1 < edits.len() && rng.usize(..3) == 0 {
            edits[index].interrupted_at = Some(at);
        }
    }
}

/// Picks a moment that the rollout from one revision to another has to pass.
fn moment(rng: &mut Rng, before: Revision, after: Revision) -> Moment {
    use RolloutStep::{Failed, LeavingDns, Probing, Trying};
    let at = |step, stage| Moment { step, stage };
    let mut moments = vec![at(Trying, 1)];
    if after.disrupts(before) && !before.is_wrong() {
        moments.push(at(LeavingDns, 1));
    }
    if after.is_wrong() {
        moments.push(at(Failed, 1));
    } else {
        moments.push(at(Trying, 2));
        if after.get(Setting::ExtraListener) == Choice::First {
            moments.extend([at(Probing, 1), at(Probing, 2)]);
        }
    }
    moments[rng.usize(..moments.len())]
}

#[test]
fn a_seed_gives_the_same_edits_however_many_are_asked_for() {
    assert_eq!(script(7, 100)[..6], script(7, 60));
    assert_ne!(script(7, 100), script(8, 100));
}

#[test]
fn the_long_run_makes_every_mistake_and_kills_the_leader_at_every_step() {
    use RolloutStep::{Failed, LeavingDns, Probing, Trying};

    let gateways: Vec<Vec<Edit>> = (1..=20).flat_map(|seed| script(seed, 100)).collect();
    assert!(gateways.iter().all(|edits| edits.last().is_some_and(|last| !last.revision.is_wrong())));
    let edits = gateways.concat();
    for mistake in Setting::ALL {
        let with_it = || edits.iter().filter(|edit| edit.revision.mistake() == Some(mistake));
        assert!(with_it().any(|edit| edit.kill.is_some()), "{mistake:?}");
        assert!(with_it().any(|edit| edit.interrupted_at.is_some()), "{mistake:?}");
    }
    for step in [LeavingDns, Trying, Probing, Failed] {
        for successor in [Successor::Restarted, Successor::Standby] {
            let mut kills = edits.iter().filter_map(|edit| edit.kill);
            assert!(kills.any(|kill| kill.at.step == step && kill.successor == successor), "{step:?} {successor:?}");
        }
    }
}
