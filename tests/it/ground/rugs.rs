//! Floors that are nearly level: feet are on whatever lies on top.

use drama_princess::{Game, Level, Library, Stage};
use rand::RngExt;
use rand_pcg::Pcg32;

#[test]
fn the_ground_is_as_high_as_the_topmost_rug_or_step() {
    for seed in 0..4 {
        let dice = &mut Pcg32::new(seed, 5);
        let base: f32 = dice.random_range(-3.0..3.0);
        let mut sheets = vec![([0.0, 0.0], [12.0, 12.0], base)];
        for height in [0.01, 0.02, 0.03, 0.15].into_iter().take(seed as usize + 1) {
            let min: [f32; 2] = [(); 2].map(|()| dice.random_range(1.0..7.0));
            sheets.push((min, min.map(|it| it + dice.random_range(2.0..4.0)), base + height));
        }
        let corners = sheets
            .iter()
            .flat_map(|&([a, b], [c, d], y)| [[a, y, b], [a, y, d], [c, y, d], [c, y, b]]);
        let faces = (0..sheets.len() as u32)
            .flat_map(|n| [[0, 1, 2], [0, 2, 3]].map(|it| it.map(|i| 4 * n + i)));
        let game = Game::new().level(Level::new(corners, faces));
        let stage =
            Stage::with_game(&Library::from_text("kind.cat.actor = true").unwrap(), 0, game)
                .unwrap();
        for _ in 0..500 {
            let at: [f32; 2] = [(); 2].map(|()| dice.random_range(1.0..11.0));
            let above = sheets
                .iter()
                .filter(|(min, max, _)| (0..2).all(|n| (min[n]..max[n]).contains(&at[n])));
            let top = above.map(|sheet| sheet.2).fold(f32::MIN, f32::max);
            let found = stage.ground_near([at[0], base + 0.2, at[1]], 0.0, 0.3).unwrap();
            assert!((found[1] - top).abs() < 1e-5, "seed {seed}: {found:?}, not at {top}");
        }
    }
}
