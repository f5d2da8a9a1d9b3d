//! What a game would do with whatever has loaded.

use std::hint::black_box;

use drama_princess::{Command, Stage};

pub fn exercise(stage: &mut Stage) {
    pass_time(stage);
    for actor in stage.actors().take(20) {
        black_box((actor.goal(), actor.gaze(), actor.steering(), actor.invitation()));
        black_box((actor.path().count(), actor.affections().count(), actor.drives().count()));
        black_box(stage.menu(actor.id()).ok());
    }
    stage.performances().for_each(|it| stage.send(Command::skip_cutscene(it.id)));
    stage.send(Command::stream_in_within([-1e6; 3], [1e6; 3]));
    stage.actors().take(20).for_each(|actor| stage.send(Command::resume(actor.id())));
    pass_time(stage);
    black_box(stage.save());
    stage.objects().take(50).for_each(|object| stage.send(Command::despawn(object.id())));
    stage.tick(0.1).ok();
}

fn pass_time(stage: &mut Stage) {
    for dt in [0.0, 0.1, 0.5, 2.0, 8.0] {
        // A save's clock may have run out.
        stage.tick(dt).ok();
    }
}
