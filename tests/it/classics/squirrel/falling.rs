//! `bounce`.

use drama_princess::{Command, EventKind};

use super::harness::{assert_refused, at_rate, held, warnings};
use crate::support::{PEOPLE, Story, assert_between, distance};

const BALL: &str = "[kind.ball]\nradius = 0.05\nbounce = 0.5\n[kind.stone]\n";

fn dropped_from(height: f32, rate: f64, more: &str) -> Story {
    let ball = format!("{{ name = 'ball', kind = 'ball', at = [0, {height}, 0] }}");
    at_rate(Story::new(&format!("{BALL}[scene]\nspawn = [{ball}]\n{more}")), rate)
}

#[test]
fn each_bounce_keeps_its_share_of_the_speed_until_the_prop_rests() {
    let mut story = dropped_from(4.0, 240.0, "");
    let heights: Vec<f32> = (0..1200).map(|_| story.tick().at("ball")[1]).collect();
    let peaks = heights.windows(3).filter(|three| three[0] < three[1] && three[1] >= three[2]);
    let peaks: Vec<f32> = peaks.map(|three| three[1]).collect();
    assert_between(peaks[0], 0.99, 1.001);
    assert_between(peaks[1], 0.245, 0.251);
    assert!(heights.iter().all(|height| *height >= 0.0));
    let rest = story.at("ball");
    assert_eq!((story.run(5.0).at("ball"), rest[1]), (rest, 0.0));
}

#[test]
fn it_comes_to_rest_in_one_place_at_any_tick_rate() {
    let rest = |rate| dropped_from(4.0, rate, "").run(10.0).at("ball");
    assert!(distance(rest(60.0), [0.0; 3]) > 0.3);
    for rate in [0.1, 1.0, 7.0, 500.0] {
        assert!(distance(rest(rate), rest(60.0)) < 0.01, "{rate}");
    }
}

#[test]
fn it_never_bounces_out_of_bounds() {
    let mut story = dropped_from(20.0, 30.0, "bounds = { min = [-1, -1], max = [1, 1] }");
    for _ in 0..300 {
        let [x, _, z] = story.tick().at("ball");
        assert!(x.abs() <= 1.0 && z.abs() <= 1.0);
    }
}

#[test]
fn a_teleported_prop_falls_only_if_it_can_bounce() {
    let mut story = dropped_from(0.0, 60.0, "");
    story.send(Command::spawn("stone", "stone", [0.0; 3])).run(1.0);
    for name in ["ball", "stone"] {
        story.send(Command::teleport(name, [0.0, 2.0, 0.0]));
    }
    story.run(3.0);
    assert_eq!([story.at("ball")[1], story.at("stone")[1]], [0.0, 2.0]);
}

#[test]
fn a_prop_that_despawns_in_the_air_passes_its_fall_to_no_other() {
    let mut story = dropped_from(4.0, 60.0, "");
    story.run(0.3).send(Command::despawn("ball"));
    story.send(Command::spawn("stone", "stone", [0.0, 2.0, 0.0])).run(2.0);
    assert_eq!(story.at("stone"), [0.0, 2.0, 0.0]);
}

#[test]
fn a_cut_scene_catches_what_has_fallen_whether_watched_or_skipped() {
    let world = format!(
        "{PEOPLE}{BALL}[cutscene.catch]\ntracks.ada = [{{ spawn = 'ball', at = [0.3, 3, 0] }}, \
         {{ wait = 3 }}, {{ take = 'nearest(ball)' }}]\n[scene]\nspawn = [{{ name = 'ada', kind = 'person' }}]"
    );
    for is_skipped in [false, true] {
        let mut story = Story::new(&world);
        story.send(Command::play_cutscene("catch")).tick();
        if is_skipped {
            story.send(Command::skip_cutscene("catch"));
        }
        story.run(4.0);
        assert_eq!((held(&story, "ada"), warnings(&story)), (Some("ball-1"), vec![]));
    }
}

#[test]
fn within_scatters_what_bounces_in_the_air_and_the_rest_on_the_ground() {
    let mut story = Story::new(&format!(
        "{PEOPLE}{BALL}[behaviour.strew]\nstay = [{{ times = 50, repeat = [\
         {{ spawn = 'ball', at = [0, 5, 0], within = 2 }}, \
         {{ spawn = 'stone', at = 'self', within = 2, scale = [1, 3] }}] }}]\n\
         [scene]\nspawn = [{{ name = 'ada', kind = 'person', scale = 2 }}]"
    ));
    story.send(Command::perform("ada", "strew")).tick();
    let places = |wanted: &str| -> Vec<[f32; 3]> {
        let spawns = story.events.iter().filter_map(|event| match &event.kind {
            EventKind::Spawn { kind, at, .. } if *kind == wanted => Some(*at),
            _ => None,
        });
        spawns.collect()
    };
    let farthest =
        |kind, from| places(kind).iter().map(|at| distance(*at, from)).fold(0.0, f32::max);
    assert_between(farthest("ball", [0.0, 5.0, 0.0]), 1.7, 2.0);
    assert!(places("ball").iter().any(|at| at[1] > 6.0));
    // The scatter has grown with its target's scale.
    assert_between(farthest("stone", [0.0; 3]), 3.4, 4.0);
    assert!(places("stone").iter().all(|at| at[1] == 0.0));
    let scales = story.stage.objects().filter(|it| it.is("stone")).map(|it| it.scale());
    assert_between(scales.sum::<f32>() / 50.0, 1.7, 2.3);
}

#[test]
fn a_bounce_that_would_never_end_is_refused() {
    assert_refused("[kind.ball]\nbounce = 1", "0.95");
}
