use statrs::distribution::{Binomial, DiscreteCDF};

use super::*;
use crate::play::{Chance, Keyword};

fn apparatus(words: &str) -> Apparatus {
    Apparatus { experiment: words.parse().unwrap(), loaded_face: None }
}

fn theory(words: &str) -> Theory {
    Theory::of(apparatus(words))
}

/// Every experiment with its usual parameters, and with each at either limit.
fn extremes() -> Vec<Experiment> {
    let mut all = Vec::new();
    for &kind in Kind::ALL {
        let mut variants = vec![Experiment::usual(kind)];
        for &limits in kind.limits() {
            let vary = |one: &Experiment| [0, -200, 200].map(|step| one.stepped(limits, step));
            variants = variants.iter().flat_map(vary).collect();
        }
        all.extend(variants);
    }
    all
}

#[test]
fn the_theory_matches_figures_from_an_independent_library() {
    // These are from icepool, and for `fill` from inclusion and exclusion in exact fractions.
    let figures = [
        ("coins --count 50", 23, 0.09596168603351884, 25.0),
        ("dice --count 7 --sides 13", 40, 0.026885878434385946, 49.0),
        ("dice --count 10 --sides 20", 200, 9.765625e-14, 105.0),
        ("difference --sides 9", 3, 0.14814814814814814, 2.962962962962963),
        ("turn --even 10 --odd -5", 14, 0.06018518518518518, 10.083333333333334),
        ("turn --even -3 --odd 4", 7, 0.125, 8.083333333333334),
        ("fill --spots 6", 11, 0.08439429012345678, 14.7),
        ("fill --spots 17", 60, 0.019230557610310586, 58.472392884892884),
    ];
    for (words, value, chance, expected) in figures {
        let theory = theory(words);
        assert!((theory.chance(&[value]) / chance - 1.0).abs() < 1e-12, "{words}");
        assert!((theory.expected - expected).abs() < 1e-12, "{words}");
    }
    assert_eq!(theory("difference").fraction(&[0, 1, 2]), Some((24, 36)));
    assert_eq!(theory("dice --count 10 --sides 20").chances.len(), 191);
    assert_eq!(theory("dice --count 10").fraction(&[35]), None);
}

#[test]
fn thrown_trials_meet_the_theory_at_every_limit() {
    const TRIALS: u64 = 4000;
    for (seed, experiment) in (0..).zip(extremes()) {
        let apparatus = Apparatus::new(experiment, seed);
        let theory = Theory::of(apparatus);
        assert!((theory.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{experiment}");
        assert_eq!(experiment.to_string().parse(), Ok(experiment));

        let tally = apparatus.tally(&theory.outcomes, seed, TRIALS, |_| {});
        let counts = theory.outcomes.counts(&tally);
        assert_eq!(counts.iter().sum::<u64>(), TRIALS, "{experiment}");
        for (count, chance) in counts.into_iter().zip(theory.chances) {
            let expected = chance * TRIALS as f64;
            assert!((count as f64 - expected).abs() < 4.5 * expected.sqrt() + 2.0, "{experiment}");
        }
    }
}

#[test]
fn the_tail_of_fill_is_one_outcome_but_keeps_its_true_mean() {
    let mut lab = Lab::alone(0, apparatus("fill"));
    let last = Trial { faces: Vec::new(), value: 100 };
    lab.apply(NO_PLAYER, Step::Rolled { earlier: vec![60], last });
    let Pool { results, outcomes, .. } = lab.pool();
    assert_eq!((results.counts.last(), results.mean), (Some(&2), Some(80.0)));
    assert_eq!(outcomes.in_words(&[6, 8, 9, 10, 11, 48, 49]), "6, 8 to 11 or 48 or more");
}

#[test]
fn a_mystery_die_is_loaded_half_the_time_on_any_face() {
    let mystery = Experiment::usual(Kind::Mystery);
    let faces: Vec<_> =
        (0..400).filter_map(|seed| Apparatus::new(mystery, seed).loaded_face).collect();
    assert!((170..230).contains(&faces.len()));
    assert!((1..=6).all(|face| faces.contains(&face)));
    let loaded = Theory::of(Apparatus { experiment: mystery, loaded_face: Some(4) });
    assert_eq!([3, 4].map(|face| loaded.fraction(&[face])), [Some((1, 7)), Some((2, 7))]);
}

#[test]
fn a_fair_die_and_a_loaded_one_look_alike_until_the_reveal() {
    let mut labs = [None, Some(4)]
        .map(|loaded_face| Lab::for_class(1, Apparatus { loaded_face, ..apparatus("mystery") }));
    let shown = |labs: &[Lab; 2]| labs.each_ref().map(|lab| format!("{:?}", lab.pool()));
    let [fair, loaded] = shown(&labs);
    assert_eq!(fair, loaded);
    labs.iter_mut().for_each(|lab| lab.apply(NO_PLAYER, Step::Revealed));
    let [fair, loaded] = shown(&labs);
    assert_ne!(fair, loaded);
}

#[test]
fn every_experiment_has_a_question_and_an_event_whatever_its_parameters() {
    for experiment in extremes() {
        let pool = Lab::alone(0, Apparatus::new(experiment, 0)).pool();
        assert!(experiment.kind().question().ends_with('?') && !pool.event.is_empty());
    }
    let event = |words| Lab::alone(0, apparatus(words)).pool().event;
    assert_eq!([event("dice"), event("difference")], [vec![8, 9, 10, 11, 12], vec![0, 1, 2]]);
    assert_eq!(event("fill --spots 2"), [2, 3, 4]);
}

#[test]
fn the_usual_range_is_the_binomials_middle() {
    for (chance, trials) in
        [(0.5, 1), (1.0 / 6.0, 10), (2.0 / 3.0, 100), (0.001, 5000), (0.3, 1500)]
    {
        let binomial = Binomial::new(chance, trials).unwrap();
        let exact = [0.025, 0.975].map(|share| (0..).find(|&hits| binomial.cdf(hits) >= share));
        let (low, high) = usual_range(chance, trials);
        assert_eq!([low, high].map(|share| Some((share * trials as f64).round() as u64)), exact);
    }
    let (low, high) = usual_range(0.5, 1_000_000);
    assert!((low - 0.49902).abs() < 1e-6 && (high - 0.50098).abs() < 1e-6);
    assert_eq!([0.0, 1.0].map(|chance| usual_range(chance, MOST_TRIALS)), [(0.0, 0.0), (1.0, 1.0)]);
}

#[test]
fn a_long_roll_keeps_few_notes_from_which_any_event_can_be_followed() {
    let mut lab = Lab::alone(0, apparatus("dice"));
    let mut chance = Chance::new(1);
    lab.act_alone(Action::Roll(200_000), &mut chance).unwrap();
    lab.act_alone(Action::Pick(vec![12, 2, 2]), &mut chance).unwrap();
    let pool = lab.pool();
    let hits = pool.results.counts[0] + pool.results.counts[10];
    assert_eq!(pool.event, [2, 12]);
    assert_eq!(pool.path.last(), Some(&Frequency { hits, trials: 200_000 }));
    assert!(pool.path.len() < 200 && pool.path[0].trials == 1);
    assert!(pool.path.is_sorted_by(|a, b| a.trials < b.trials && a.hits <= b.hits));
}

#[test]
fn a_damaged_step_changes_nothing_that_cannot_come_up() {
    let mut lab = Lab::for_class(1, apparatus("dice"));
    lab.apply(5, Step::Predicted(13));
    lab.apply(5, Step::Rolled { earlier: vec![-9, 7], last: Trial { faces: vec![0], value: 99 } });
    let Own { results, prediction, .. } = lab.own(5);
    assert_eq!((results.trials, results.last, prediction), (1, None, None));
}

#[test]
fn what_is_typed_is_read_or_refused_with_what_is_allowed() {
    assert_eq!(
        "Turn odd=−25".parse::<Experiment>().unwrap().to_string(),
        "turn --even 10 --odd -25"
    );
    for (typed, reason) in [
        ("dice --count 11", "--count must be a whole number from 1 to 10 for dice"),
        ("fill --spots", "--spots must be a whole number from 1 to 20 for fill"),
        ("coins --sides 3", "coins takes --count, and not --sides"),
        ("cards", "an experiment must be coins, dice, difference, turn, fill or mystery"),
    ] {
        assert_eq!(typed.parse::<Experiment>().unwrap_err(), reason);
    }
    assert_eq!(["10,000", "1_000"].map(typed::trials), [Ok(10_000), Ok(1000)]);
    assert!(["0", "1,5", "2.5", "-3", ""].into_iter().all(|text| typed::trials(text).is_err()));
    let outcomes = theory("turn").outcomes;
    assert_eq!(typed::event("-2 to 3, or 14", &outcomes), Ok(vec![-2, 0, 2, 14]));
    assert_eq!(outcomes.all_in_words(), "-2, 0, 2, 4, 6 or 13 to 28");
    assert!(typed::event("7 to 12", &outcomes).is_err());
}

#[test]
fn stored_steps_keep_their_spelling() {
    let json = r#"[{"predicted":7},{"guessed":"loaded"},{"rolled":{"earlier":[4],"last":{"faces":[1,2],"value":3}}},{"picked":[7]},"revealed",{"allowed":1000}]"#;
    let steps: Vec<Step> = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&steps).unwrap(), json);
}
